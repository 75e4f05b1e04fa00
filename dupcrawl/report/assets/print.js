// The document that is printed, whichever view is open: every section, cut to a length that a client will read.

const PRINTED = { causes: 50, urlsOfCause: 10, examplesOfCode: 3, clusters: 50, members: 5, pages: 100 };

function printedDocument() {
  const omissions = [];
  /** The first rows. What that leaves out is noted for the last section. */
  const first = (rows, most, noun, file) => {
    const cut = `${number(rows.length - most)} of ${counted(rows.length, noun)}. All are in ${file}.`;
    if (rows.length > most) omissions.push(cut);
    return rows.slice(0, most);
  };
  const printed = h(
    "div",
    verdict(),
    changesCard(),
    trendChart(),
    acceptedCard(),
    planCard(),
    h("p.faint", "This is a summary of the audit. Its last section says what it leaves out."),
    printedSection("What to fix first", audit.causes.length, noCauses(), () =>
      first(audit.causes, PRINTED.causes, "cause", "causes.csv").map(printedCause),
    ),
    printedSection("Findings", totalOf("findings") - audit.summary.accepted, "Nothing needs to change.", printedCodes),
    printedSection("Clusters", audit.clusters.length, "No duplicate text was found.", () =>
      first(worstClustersFirst(), PRINTED.clusters, "cluster", "clusters.csv").map(printedCluster),
    ),
    audit.meaningGroups.length > 0 &&
      printedSection("Groups by meaning", audit.meaningGroups.length, "", () =>
        first(audit.meaningGroups, PRINTED.clusters, "group", "pages.csv").map(printedGroup),
      ),
    printedSection("Pages", audit.pages.length, "No page was read.", () => [
      h("div.charts", charts()),
      printedPages(first(pagesWithFindingsFirst(), PRINTED.pages, "page", "pages.csv")),
    ]),
    omissionsSection(omissions),
  );
  // In a PDF, a link to a view would name the file's place on this computer.
  for (const link of printed.querySelectorAll("a[href^='#']")) link.removeAttribute("href");
  return printed;
}

function printedSection(title, count, whenEmpty, content) {
  const heading = h("h2", title, " ", h("small", number(count)));
  return h("section.chapter", heading, count ? content() : h("p.faint", whenEmpty));
}

function someOf(rows, most, noun, line, total = rows.length) {
  const rest = total - Math.min(most, rows.length);
  const lines = rows.slice(0, most).map((row) => h("li", line(row)));
  return h("ul", lines, rest > 0 && h("li.faint", `and ${counted(rest, `more ${noun}`)}`));
}

function printedEntry(title, labels, amount, ...content) {
  return h("article", h("header", h("h3", title), labels.map(badge), h("span", amount)), content);
}

function printedCause(cause, place) {
  return printedEntry(
    [`${place + 1}. `, causeName(cause.cause)],
    causeSeverities(cause),
    counted(cause.pages, "page"),
    patternLine(cause),
    h("p.fix", withCode(sentence(cause.fix))),
    someOf(affectedBy(cause), PRINTED.urlsOfCause, "page", ({ url }) => urlLink(url)),
  );
}

function printedCodes() {
  const open = audit.findings.filter((finding) => !finding.accepted);
  const alike = grouped(open, ({ code, severity }) => `${code} ${severity}`);
  const example = (finding) => [urlLink(finding.url), h("p.faint", evidence(finding))];
  const entry = ({ code, severity, count }) =>
    printedEntry(
      codeName(code),
      [SEVERITIES[severity]],
      counted(count, severity),
      ruleReason(code),
      someOf(alike.get(`${code} ${severity}`) ?? [], PRINTED.examplesOfCode, severity, example, count),
    );
  return countsByCode().flat().map(entry);
}

function printedCluster(cluster) {
  const { keeper, members, size } = cluster;
  const member = (page) => [urlLink(page.url), h("span.faint", ` ${likeness(page.keeper_similarity)} alike`)];
  return printedEntry(
    h("bdi", keeper.title || shortUrl(keeper.url)),
    [CLUSTER_STATES[shownState(cluster)]],
    counted(size, "page"),
    factList([
      ["Keeper", urlLink(keeper.url)],
      ["Why", keeperReason(cluster)],
      ["Cause", causeName(cluster.cause)],
      ["Fix", openCauseOf(cluster) && withCode(sentence(openCauseOf(cluster).fix))],
      ["Others", someOf(members.slice(1), PRINTED.members, "page", member)],
    ]),
  );
}

function printedGroup({ keeper, members, size }) {
  return printedEntry(
    h("bdi", keeper.title || shortUrl(keeper.url)),
    [[MATCHES.same_meaning, "info"]],
    counted(size, "page"),
    someOf(members, PRINTED.members, "page", ({ url }) => urlLink(url)),
  );
}

const pagesWithFindingsFirst = () => sorted(audit.pages, (page) => audit.findingsOf(page).length, true);

function printedPages(pages) {
  const { page, status, indexable, canonical, words } = PAGE_COLUMNS;
  const findings = numberColumn("findings", "Findings", (one) => audit.findingsOf(one).length);
  const columns = [page, status, indexable, canonical, words, findings];
  const headings = columns.map(({ kind = "", label }) => h(`th.${kind}`, label));
  const lines = pages.map((one) => h("tr", tableCells(columns, one)));
  return h(
    "table",
    h("caption", "Pages, by their number of findings"),
    h("thead", h("tr", headings)),
    h("tbody", lines),
  );
}

function omissionsSection(omissions) {
  const { urlsOfCause, examplesOfCode, members } = PRINTED;
  const { fixed } = audit.summary;
  const lines = [
    !audit.is_whole && `Most rows, because this audit is too large for the report. ${rowsLeftOut()}`,
    ...omissions,
    `Whatever is marked "and … more": a cause shows up to ${urlsOfCause} pages, a kind of finding up to ` +
      `${examplesOfCode} examples, and a cluster up to ${members} pages besides its keeper. ` +
      "All are in findings.csv and pages.csv.",
    fixed > 0 && `The list of ${counted(fixed, "fixed finding")}, which is in fixed.csv.`,
    "Word diffs, passages, and each page's details and similar pages. They are in report.html.",
  ];
  const items = lines.filter(Boolean).map((line) => h("li", line));
  return h("section.chapter.omissions", h("h2", "What this document leaves out"), h("ul", items));
}

/** The document exists only while it is printed. Some browsers tell of that by an event, some by the media. */
function listenForPrinting() {
  const printed = byId("printed");
  let isAnnounced = false;
  const prepare = (isPrinting) => {
    if (!isPrinting && !isAnnounced) fill(printed);
    else if (!printed.firstChild) fill(printed, printedDocument());
  };
  const media = matchMedia("print");
  // Chromium reports a change back to the screen between counting the sheets and drawing them.
  addEventListener("beforeprint", () => {
    isAnnounced = true;
    prepare(true);
  });
  addEventListener("afterprint", () => {
    isAnnounced = false;
    prepare(media.matches);
  });
  media.addEventListener("change", () => prepare(media.matches));
  byId("print").addEventListener("click", () => print());
  prepare(media.matches);
}
