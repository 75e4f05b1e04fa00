// The first screen: the verdict, what to do first, and the shape of the site.

const CAUSES_AT_FIRST = 6;
const TOP_ROWS = 6;

function overviewView() {
  const topics = largestFirst(
    grouped(
      audit.pages.filter((page) => page.topic),
      (page) => page.topic,
    ),
  );
  return [
    verdict(),
    h(
      "div.columns",
      h("div.stack", causesCard(), codesCard(), audit.summary.notes.length > 0 && notesCard()),
      h("div.stack", changesCard(), statesChart(), similarityChart(), canonicalsChart(), topicsChart(topics)),
    ),
  ];
}

function verdict() {
  const { summary, options, clusters, pages } = audit;
  const open = clusters.filter((cluster) => cluster.state !== "handled");
  const duplicates = open.reduce((sum, cluster) => sum + cluster.members.length, 0);
  const level = `at or above ${options.fail_on}${options.baseline ? " outside the baseline" : ""}`;
  let [label, tone, rule] = ["Passed", "good", `No finding ${level}`];
  if (!summary.complete) [label, tone, rule] = ["No verdict", "warn", "The audit is incomplete"];
  else if (options.fail_on === "never") [label, tone, rule] = ["Complete", "info", "No pass mark was set"];
  else if (summary.failing) [label, tone, rule] = ["Failed", "bad", `${counted(summary.failing, "finding")} ${level}`];
  let headline = clusters.length ? "Every cluster of duplicates is handled" : "No duplicate text was found";
  if (open.length) {
    const competing = `${number(duplicates)} of ${counted(pages.length, "page")}`;
    headline = `${competing} are in ${counted(open.length, "unresolved cluster")}`;
  } else if (!summary.complete) headline = "The audit did not finish";
  const figure = (value, name, href, dotTone) =>
    h("a.figure", { href }, h("strong", number(value)), dotTone ? dotted([name, dotTone]) : h("span", name));
  return h(
    "section.card.verdict",
    h("div", h("p", badge([label, tone]), rule), h("h1", headline)),
    h(
      "div.figures",
      figure(pages.length, "Pages", "#pages"),
      figure(clusters.length, "Clusters", "#clusters"),
      Object.entries(SEVERITIES).map(([severity, [name, dotTone]]) =>
        figure(summary.findings[severity], `${name}s`, addressOf("findings", { severity }), dotTone),
      ),
    ),
  );
}

function causesCard() {
  const { causes } = audit.summary;
  const allClear = audit.summary.complete ? "No duplicate is left unhandled." : "Nothing is known yet: the run is incomplete.";
  if (!causes.length) return card("What to fix first", emptyNote(allClear));
  const ofClusters = new Set(audit.clusters.map((cluster) => cluster.cause));
  const item = ({ cause, pages, fix }) => {
    const name = causeName(cause);
    return h(
      "li",
      h(
        "div",
        h("h3", ofClusters.has(cause) ? h("a", { href: addressOf("clusters", { cause }) }, name) : name),
        h("p", withCode(`${capitalised(fix)}.`)),
      ),
      h("div.amount", h("span", counted(pages, "duplicate")), bar(pages / causes[0].pages, "accent")),
    );
  };
  const list = h("ol.causes", causes.slice(0, CAUSES_AT_FIRST).map(item));
  const moreLabel = () => `Show more (${number(causes.length - list.children.length)} left)`;
  const onclick = () => {
    list.append(...causes.slice(list.children.length, list.children.length + 100).map(item));
    if (list.children.length < causes.length) more.textContent = moreLabel();
    else more.remove();
  };
  const more = h("button.fold", { onclick }, moreLabel());
  const download = downloadButton("causes", ownFields("cause", "pages", "fix"), () => causes);
  const title = h("div.toolbar", h("h2", "What to fix first"), download);
  return h("section.card", title, list, causes.length > CAUSES_AT_FIRST && more);
}

function codesCard() {
  const codes = byCode(audit.findings);
  if (!codes.length) return null;
  const rows = codes.slice(0, TOP_ROWS).map(([code, findings]) => ({
    label: codeName(code),
    tone: SEVERITIES[findings[0].severity][1],
    count: findings.length,
    href: addressOf("findings", { code }),
  }));
  const all = codes.length > TOP_ROWS && h("a.fold", { href: "#findings" }, `All ${codes.length} kinds of finding`);
  return card("Worst findings", bars(rows), all);
}

const notesCard = () =>
  card(
    "Notes on this run",
    h(
      "div.prose",
      audit.summary.notes.map((note) => h("p", note)),
    ),
  );

function changesCard() {
  const { summary } = audit;
  if (summary.first_run) return null;
  const figure = (change, name) =>
    h("a.figure", { href: addressOf("findings", { change }) }, h("strong", number(summary[change])), dotted(name));
  const unseen = h("div.figure", h("strong", number(summary.not_rechecked)), h("span", "Not rechecked"));
  return card(
    "Since the last run",
    h("div.figures", figure("new", CHANGES.new), figure("fixed", CHANGES.fixed), unseen),
  );
}

const bar = (part, tone) => h("span.track", part > 0 && h(`i.${tone}`, { style: { width: `${part * 100}%` } }));

function bars(rows) {
  const most = Math.max(1, ...rows.map(({ count }) => count));
  const row = ({ label, tone, count, href }) =>
    h("a", { href }, h("span", label), bar(count / most, tone), h("b", number(count)));
  return h("div.bars", rows.map(row));
}

function statesChart() {
  const counts = grouped(audit.clusters, (cluster) => cluster.state);
  const rows = Object.entries(CLUSTER_STATES).map(([state, [label, tone]]) => ({
    label,
    tone,
    count: counts.get(state)?.length ?? 0,
    href: addressOf("clusters", { state }),
  }));
  return card("Clusters by state", bars(rows));
}

function canonicalsChart() {
  const counts = grouped(audit.pages, (page) => page.canonical_state);
  const rows = Object.entries(CANONICAL_STATES).map(([state, [label, tone]]) => ({
    label,
    tone,
    count: counts.get(state)?.length ?? 0,
    href: addressOf("pages", { canonical: state === "conflicting" || state === "invalid" ? "broken" : state }),
  }));
  return card("Pages by canonical", bars(rows));
}

function topicsChart(topics) {
  const row = ([topic, pages]) => ({
    label: topic,
    tone: "accent",
    count: pages.length,
    href: addressOf("pages", { q: topic }),
  });
  return topics.length > 0 && card("Largest topics", bars(topics.slice(0, TOP_ROWS).map(row)));
}

/** Each page counts once, by its closest match. Copies have a column of their own. */
function similarityChart() {
  const scores = audit.pages.map((page) => page.similarity).filter((score) => score != null);
  if (!scores.length) return null;
  const start = Math.min(90, Math.floor(audit.options.threshold * 10 + 1e-6) * 10);
  const step = (100 - start) / 10;
  // A match by jaccard may lie under the threshold.
  const binOf = (score) => Math.max(-1, Math.floor((score * 100 - start) / step + 1e-6));
  const counts = grouped(scores, binOf);
  const most = Math.max(...[...counts.values()].map((bin) => bin.length));
  const columns = [];
  for (let bin = counts.has(-1) ? -1 : 0; bin <= 10; bin++) {
    const count = counts.get(bin)?.length ?? 0;
    const label = bin < 0 ? `<${start}` : String(start + bin * step);
    const description = `${counted(count, "page")} at ${label}%`;
    const short = count < 1000 ? count : `${Math.round(count / 1000)}k`;
    const column = h("i", { style: { height: `${count && Math.max(2, (72 * count) / most)}px` } });
    const attributes = { role: "img", title: description, "aria-label": description };
    columns.push(h("div", attributes, h("b", count ? short : ""), column, h("span", label)));
  }
  return card("Pages by closest similarity (%)", h("div.histogram", columns));
}
