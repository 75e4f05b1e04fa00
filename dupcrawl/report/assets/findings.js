// The findings by code.

const SEVERITY_ORDER = Object.keys(SEVERITIES);
const severityRank = (finding) => SEVERITY_ORDER.indexOf(finding.severity);

const FINDING_FIELDS = {
  ...ownFields("code", "severity", "url", "related_url"),
  cluster: (finding) => audit.pageOf(finding.url)?.cluster?.id,
  detail: detailOf,
  ...ownFields("fix", "change"),
  cause_id: (finding) => finding.cause?.id,
  failing: (finding) => finding.failing ?? false,
  ...ownFields("first_seen", "accepted", "resolution"),
};

const changeMark = ({ change, resolution }) => (resolution ? [`Fixed: ${resolution}`, CHANGES.fixed[1]] : CHANGES[change]);

const SEVERITY_COLUMN = {
  key: "severity",
  label: "Severity",
  kind: "mark",
  value: severityRank,
  text: (finding) => `${finding.severity} ${changeMark(finding)?.[0] ?? ""}`,
  cell: (finding) =>
    h("div.marks", badge(SEVERITIES[finding.severity]), changeMark(finding) && badge(changeMark(finding))),
};

/** For rows whose URL need not be a page. */
const URL_COLUMN = {
  key: "url",
  label: "URL",
  kind: "main",
  value: ({ url }) => url,
  text: ({ url }) => pageText(audit.pageOf(url) ?? { url }),
  cell: ({ url }) => titled(urlLink(url), audit.pageOf(url)?.title),
};

const FINDING_FACETS = [
  facetByKey("severity", (finding) => finding.severity),
  facetByKey("cause", (finding) => finding.cause?.id),
  FOLDER_FACET,
  {
    ...facetByKey("change", (finding) => finding.change),
    testFor: (change) => (finding) => (change ? finding.change === change : finding.change !== "fixed"),
  },
  {
    ...facetByKey("accepted", (finding) => finding.accepted),
    // Accepted findings are shown only when their reason or their cause is asked for.
    testFor: (reason) => (finding) =>
      reason ? finding.accepted === reason : !finding.accepted || address.get("cause") != null,
  },
  { ...facetByKey("code", (finding) => finding.code), tally: (findings) => new Map(byCode(findings)) },
];

const findingsAndFixed = once(() => audit.findings.concat(audit.fixed));

/** The worst code first, then the most frequent. Findings arrive with the worst first. */
function byCode(findings) {
  const codes = largestFirst(grouped(findings, (finding) => finding.code));
  return codes.sort(([, ours], [, theirs]) => severityRank(ours[0]) - severityRank(theirs[0]));
}

const shownDetail = (finding) => asServed(detailOf(finding), audit.pageOf(finding.url));

/** The evidence, with the pages that it names as links. What it quotes from the markup stays as it was written. */
function evidence(finding) {
  return shownDetail(finding)
    .split(/(?<!")(https?:\/\/[^\s"<>]*[^\s"<>.,;:)])/)
    .map((part, place) => (place % 2 && audit.pageOf(part) ? urlLink(part) : part));
}

/** With its URLs in full, and again as its links show them. */
function evidenceText(finding) {
  const detail = shownDetail(finding);
  return detail.includes("://") ? `${detail} ${withShortUrls(detail)}` : detail;
}

function clusterWords(url) {
  const cluster = audit.pageOf(url)?.cluster;
  return cluster && `Cluster of ${counted(cluster.size, "page")}`;
}

function clusterLink(url) {
  const cluster = audit.pageOf(url)?.cluster;
  return cluster && h("a", { href: clusterAddress(cluster, { member: url }) }, clusterWords(url));
}

const acceptedLine = ({ accepted }) => accepted && h("p", badge(["Accepted", "plain"]), ` ${accepted}`);

const findingCauseWords = ({ cause }) => cause && `Cause: ${causeWords(cause.cause)}`;

function findingCauseLink(finding) {
  return finding.cause && h("a", { href: causeAddress(finding.cause) }, withCode(findingCauseWords(finding)));
}

function causeChip(counts) {
  const nameOf = (id) => causeName(audit.causeOf(id)?.cause ?? id);
  return chipWhileOn("Cause", "cause", nameOf, counts);
}

function findingsView() {
  const [chips, menu] = [h("div.filters"), h("nav.card.menu", { "aria-label": "Codes" })];
  const filters = filtersOf(FINDING_FACETS, (counts) => {
    const changes = ["new", "persisting", "fixed"].map((name) => chip("change", name, capitalised(name), counts));
    const reasons = [...counts.accepted.keys()].filter(Boolean).map((one) => chip("accepted", one, one, counts));
    fill(
      chips,
      severityChips(counts),
      !audit.summary.first_run && chipRow("Change", changes),
      reasons.length > 0 && chipRow("Accepted", reasons),
      causeChip(counts),
      folderChips(counts),
    );
    fill(menu, codeEntries(counts.code));
  });
  return [
    h("h1", "Findings"),
    h("p.lead", defined("finding", "keeper")),
    chips,
    h("div.split", menuOpener(), menu, h("div.stack", { id: "rows", tabindex: -1 }, findingList(filters))),
  ];
}

/** On a narrow screen the menu stands above the rows, so it is folded away until it is asked for. */
function menuOpener() {
  const code = address.get("code");
  const onclick = ({ currentTarget }) => (currentTarget.ariaExpanded = currentTarget.ariaExpanded !== "true");
  const label = `Kind of finding: ${code ? codeName(code) : "all"}`;
  return h("button.button.opener", { onclick, "aria-expanded": false }, label);
}

/** The menu can be far longer than a code's rows. The focus follows, if its button has left the screen. */
function revealRows() {
  const rows = byId("rows");
  const { top } = rows.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) scrollBy(0, top - 64);
  const button = document.activeElement.closest(".menu button")?.getBoundingClientRect();
  if (!button?.height || button.top < 0 || button.bottom > innerHeight) rows.focus({ preventScroll: true });
}

function codeEntries(codes) {
  const entry = (code, label, count) => {
    const onclick = () => {
      go({ code, from: null });
      byId("view").querySelector(".opener").ariaExpanded = false;
      revealRows();
    };
    return h(
      "button",
      { onclick, "aria-pressed": code === address.get("code"), "data-key": `code ${code}` },
      label,
      h("b", number(count)),
    );
  };
  const total = [...codes.values()].reduce((sum, rows) => sum + rows.length, 0);
  return [
    entry(null, h("span", "All findings"), total),
    [...codes].map(([code, rows]) =>
      entry(code, h("span.dotted", severityDots(rows), codeName(code)), rows.length),
    ),
  ];
}

function findingList(filters) {
  const code = address.get("code");
  const table = address.get("change") === "fixed" ? "fixed" : "findings";
  // A fix is said once, above the rows, only while it is the fix of every row that is listed.
  const aboveRows = h("div.prose");
  let usualFix = null;
  const onFound = (rows) => {
    usualFix = code && rows.every(({ fix }) => fix === rows[0].fix) ? rows[0]?.fix : null;
    fill(aboveRows, usualFix ? h("p.fix", withCode(usualFix)) : rows.length > 0 && h("p.faint", "Each row gives its own fix."));
  };
  const cell = (finding) => [
    !code && h("b", codeName(finding.code)),
    h("p", evidence(finding)),
    finding.fix !== usualFix && h("p.fix", withCode(finding.fix)),
    acceptedLine(finding),
    h("p.onward", findingCauseLink(finding), clusterLink(finding.url)),
  ];
  const text = (finding) => {
    const onward = [findingCauseWords(finding), clusterWords(finding.url)];
    return [codeName(finding.code), evidenceText(finding), finding.fix, finding.accepted, ...onward].join(" ");
  };
  return [
    code && card([codeName(code), " ", h("code", code)], foldedRule(code), aboveRows),
    listing({
      rows: findingsAndFixed(),
      noun: "finding",
      filters,
      onFound,
      hiddenText: (finding) => finding.code,
      csv: [code ?? table, fileFields(table, FINDING_FIELDS)],
      columns: [SEVERITY_COLUMN, URL_COLUMN, { label: "Evidence", kind: "text", text, cell }],
    }),
  ];
}
