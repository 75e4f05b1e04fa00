// Reads the embedded data, and links its rows to each other. report/columns.py describes the format.

async function embedded(name) {
  const element = byId(`${name}-data`);
  if (element.type === "application/json") return JSON.parse(element.textContent);
  const binary = atob(element.textContent);
  const bytes = new Uint8Array(binary.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = binary.charCodeAt(place);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function valuesOf(column, urls) {
  if (column.urls) return column.urls.map((place) => urls[place] ?? null);
  return column.picks ? column.picks.map((place) => column.values[place]) : column;
}

/** `more` has the fields that are filled in later: rows are quickest when all have one shape from the start. */
function rowsOf(table, urls, more = {}) {
  const columns = Object.entries(table).map(([name, column]) => [name, valuesOf(column, urls)]);
  const blank = Object.fromEntries([...Object.entries(more), ...columns.map(([name]) => [name, null])]);
  const rows = columns[0][1].map(() => ({ ...blank }));
  for (const [name, values] of columns) {
    for (let place = 0; place < rows.length; place++) rows[place][name] = values[place];
  }
  return rows;
}

function grouped(rows, keyOf) {
  const groups = new Map();
  for (const row of rows) {
    const key = keyOf(row);
    if (groups.has(key)) groups.get(key).push(row);
    else groups.set(key, [row]);
  }
  return groups;
}

function tallied(rows, keyOf) {
  const counts = new Map();
  for (const row of rows) {
    const key = keyOf(row);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

const largestFirst = (groups) => [...groups].sort((one, other) => other[1].length - one[1].length);

function once(make) {
  let made;
  return () => (made ??= make());
}

function sharedFolder(url, other) {
  let length = 0;
  while (length < url.length && url[length] === other[length]) length++;
  const shared = url.slice(0, length).split("?")[0];
  return shared.slice(0, shared.lastIndexOf("/") + 1);
}

async function loadAudit() {
  const parts = ["run", "urls", "pages", "causes", "clusters", "groups", "findings", "fixed", "repeats"];
  const loaded = await Promise.all(parts.map(async (name) => [name, await embedded(name)]));
  const { run, urls, ...data } = Object.fromEntries(loaded);
  const pages = rowsOf(data.pages, urls, { row: 0, url: "", cluster: null, group: null });
  pages.forEach((page, row) => {
    page.row = row;
    page.url = urls[row];
  });
  const withMembers = (field) => (group) => {
    group.members = group.members.map((row) => pages[row]);
    group.keeper = group.members[0];
    for (const page of group.members) page[field] = group;
    return group;
  };
  const clusters = rowsOf(data.clusters, urls, { keeper: null }).map(withMembers("cluster"));
  // What the overview does not need is worked out when a view first asks for it.
  const pagesByUrl = once(() => new Map(pages.map((page) => [page.url, page])));
  const causes = rowsOf(data.causes, urls);
  const causesById = once(() => new Map(causes.map((cause) => [cause.id, cause])));
  const [findings, fixed] = [data.findings, data.fixed].map((table) => rowsOf(table, urls, { row: 0 }));
  const passages = rowsOf(data.repeats.passages, urls, { row: 0 });
  for (const rows of [findings, fixed, passages]) rows.forEach((one, row) => (one.row = row));
  for (const finding of findings) finding.cause = causes[finding.cause];
  const findingsByCause = once(() => grouped(findings, (finding) => finding.cause));
  const findingsByUrl = once(() => grouped(findings, (finding) => finding.url));
  const neighbours = once(async () => grouped(rowsOf(await embedded("neighbours"), urls), (row) => row.page));
  const origins = grouped(pages, (page) => page.url.slice(0, page.url.indexOf("/", 8)));
  const [origin, ofOrigin] = largestFirst(origins)[0] ?? ["", [{ url: "" }]];
  return {
    ...run,
    pages,
    causes,
    clusters,
    findings,
    fixed,
    passages,
    passageCount: data.repeats.count,
    textSplit: data.repeats.split,
    meaningGroups: data.groups.map(withMembers("group")),
    origin,
    // The pages are sorted by URL, so what the first and the last share, all share.
    folder: sharedFolder(ofOrigin[0].url, ofOrigin.at(-1).url),
    pageOf: (url) => pagesByUrl().get(url),
    findingsOf: (page) => findingsByUrl().get(page.url) ?? [],
    causeOf: (id) => causesById().get(id),
    findingsOfCause: (cause) => findingsByCause().get(cause) ?? [],
    neighboursOf: async (page) => (await neighbours()).get(page.row) ?? [],
  };
}

/** A finding's evidence. In its wording, \x01 stands for the related URL and \x02 for the page's closest one. */
function detailOf(finding) {
  const urlFor = (mark) => (mark === "\x01" ? finding.related_url : audit.pageOf(finding.url).closest_url);
  return finding.wording.replace(/[\x01\x02]/g, urlFor);
}

const loadExcerpts = once(async () => {
  const { texts, passages } = await embedded("excerpts");
  const byText = new Map(Object.entries(texts).map(([row, text]) => [audit.pages[row].text, text]));
  return { textOf: (page) => byText.get(page.text), passages };
});
