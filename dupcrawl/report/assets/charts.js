// The shape of the site, in bars that open the rows that they count.

const TOP_ROWS = 6;

function charts() {
  const ofRows = audit.is_whole ? [statesChart, similarityChart, indexabilityChart, canonicalsChart, topicsChart] : [];
  return [textSplitCard, ...ofRows].map((draw) => draw());
}

const bar = (part, tone) => h("span.track", part > 0 && h(`i.${tone}`, { style: { width: `${part * 100}%` } }));

function bars(rows) {
  const most = Math.max(1, ...rows.map(({ count }) => count));
  const row = ({ label, tone, count, href }) =>
    h("a", { href }, h("span", label), bar(count / most, tone), h("b", number(count)));
  return h("div.bars", rows.map(row));
}

function statesChart() {
  const counts = grouped(audit.clusters, shownState);
  const rows = Object.entries(CLUSTER_STATES).map(([state, [label, tone]]) => ({
    label,
    tone,
    count: counts.get(state)?.length ?? 0,
    href: addressOf("clusters", { state }),
  }));
  return card("Clusters by state", bars(rows));
}

function indexabilityChart() {
  const rows = largestFirst(grouped(audit.pages, (page) => page.indexability)).map(([name, pages]) => {
    const [label, tone] = indexabilityName(name);
    return { label, tone, count: pages.length, href: addressOf("pages", { indexability: name }) };
  });
  return rows.length > 0 && card("Pages by indexability", bars(rows));
}

function canonicalsChart() {
  const rows = Object.entries({ self: "good", other: "info", missing: "warn", broken: "bad" }).map(([name, tone]) => {
    const [label, test] = PAGE_FILTERS.canonical[name];
    return { label, tone, count: audit.pages.filter(test).length, href: addressOf("pages", { canonical: name }) };
  });
  return card("Pages by canonical", bars(rows));
}

function topicsChart() {
  const topics = largestFirst(grouped(audit.pages, (page) => page.topic)).filter(([topic]) => topic);
  const row = ([topic, pages]) => ({
    label: topic,
    tone: "accent",
    count: pages.length,
    href: addressOf("pages", { topic }),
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

/** A column for each run, with its errors at the bottom. */
function trendChart() {
  const { history } = audit;
  if (history.length < 2) return null;
  const counts = (run) => Object.keys(SEVERITIES).map((severity) => [severity, run[`${severity}s`]]);
  const total = (run) => run.errors + run.warnings + run.notices;
  const highest = Math.max(1, ...history.map(total));
  // The scale has two equal steps, each a round number.
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(highest / 2)));
  const most = 2 * unit * Math.ceil(highest / 2 / unit);
  const scale = h("ol.scale", { "aria-label": "Scale, in findings" }, [most, most / 2, 0].map((one) => h("li", number(one))));
  const column = (run) => {
    const figures = counts(run).map(([severity, count]) => counted(count, severity));
    const description = `${dayOf(run.finished)}: ${figures.join(", ")}`;
    const part = ([severity, count]) =>
      count > 0 && h(`i.${SEVERITIES[severity][1]}`, { style: { height: `${Math.max(2, (96 * count) / most)}px` } });
    return h("div", { role: "img", title: description, "aria-label": description }, counts(run).map(part));
  };
  const end = (run) => h("span", `${dayOf(run.finished)}: ${number(total(run))}`);
  const legend = Object.values(SEVERITIES).map(([name, tone]) => dotted([`${name}s`, tone]));
  const ends = h("p", end(history[0]), end(history.at(-1)));
  return card("Findings by run", h("div.trend", scale, h("div", history.map(column)), ends, h("p", legend)));
}
