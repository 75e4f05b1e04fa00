// The table of all pages, with its filters.

const isCanonicalCode = (code) => code.includes("canonical") && code !== "links_to_non_canonical";
const hasBrokenCanonical = (page) => page.canonical_state === "conflicting" || page.canonical_state === "invalid";

function hasCanonicalProblem(page) {
  return (
    page.has_bad_target || hasBrokenCanonical(page) || audit.findingsOf(page).some(({ code }) => isCanonicalCode(code))
  );
}

const PAGE_FILTERS = {
  content: {
    exact: ["Exact duplicates", (page) => page.match === "exact_html" || page.match === "same_content"],
    text: ["Near duplicates by text", (page) => page.is_near],
    meaning: ["Near duplicates by meaning", (page) => page.group != null],
  },
  canonical: {
    any: ["Has a canonical", (page) => page.canonical_state != null && page.canonical_state !== "missing"],
    self: ["Self-referencing", (page) => page.canonical_state === "self"],
    other: ["Canonicalised to another URL", (page) => page.canonical_state === "other"],
    missing: ["Missing", (page) => page.canonical_state === "missing"],
    "non-indexable": ["Points to a non-indexable URL", (page) => page.has_bad_target],
    broken: ["Conflicting or invalid", hasBrokenCanonical],
    problems: ["Canonical problems", hasCanonicalProblem],
  },
};

const FILTER_ROWS = [
  ["Content", "content", "exact", "text", "meaning"],
  ["Canonical", "canonical", "any", "self", "other", "missing", "non-indexable"],
  ["To fix", "canonical", "problems", "broken"],
];

const pageText = (page) => `${page.url} ${readableUrl(page.url)} ${page.title ?? ""} ${page.topic ?? ""}`;

function canonicalCell(page) {
  if (page.canonical_state === "other") return h("span.points", urlLink(page.canonical));
  return page.canonical_state && dotted(CANONICAL_STATES[page.canonical_state]);
}

/** The closest page by text; by meaning for a page that has no other match, or when that is the filter. */
function closest(page, byMeaning) {
  if (page.meaning_url && (byMeaning || !page.closest_url)) {
    return { url: page.meaning_url, score: page.meaning_similarity, match: "same_meaning" };
  }
  return { url: page.closest_url, score: page.similarity, match: page.match };
}

function closestColumns(byMeaning) {
  const cell = (page) => {
    const { url, match } = closest(page, byMeaning);
    return url && titled(urlLink(url), match === "same_meaning" ? "By meaning" : MATCHES[match]);
  };
  return [
    { key: "closest", label: "Closest page", kind: "link", value: (page) => closest(page, byMeaning).url, cell },
    numberColumn("similarity", "Similarity", (page) => closest(page, byMeaning).score, likeness),
  ];
}

const PAGE_COLUMNS = {
  page: {
    key: "url",
    label: "Page",
    kind: "main",
    value: (page) => page.url,
    cell: (page) => titled(urlLink(page.url), page.title),
  },
  status: numberColumn("status", "Status", (page) => page.status, String),
  indexable: {
    key: "indexability",
    label: "Indexability",
    value: (page) => indexability(page)[0],
    cell: (page) => dotted(indexability(page)),
  },
  canonical: {
    key: "canonical",
    label: "Canonical",
    kind: "link",
    value: (page) => page.canonical_state && `${page.canonical_state} ${page.canonical}`,
    cell: canonicalCell,
  },
  words: numberColumn("words", "Words", (page) => page.words),
  ratio: numberColumn(
    "ratio",
    "Text ratio",
    (page) => page.text_ratio,
    (ratio) => `${ratio.toFixed(1)}%`,
  ),
  size: numberColumn(
    "size",
    "Size",
    (page) => page.size_kb,
    (size) => `${size.toFixed(1)} KB`,
  ),
  rendered: { key: "rendered", label: "Rendered", value: (page) => yesOrNo(page.rendered) },
  topic: { key: "topic", label: "Topic", kind: "short", value: (page) => page.topic },
};

const PAGE_FIELDS = {
  ...ownFields("url", "status", "final_url", "in_sitemap", "title", "words", "text_ratio", "size_kb", "rendered"),
  ...ownFields("canonical", "canonical_state", "indexable", "indexability"),
  cluster: (page) => page.cluster?.id,
  cluster_state: (page) => page.cluster?.state,
  keeper: (page) => page.cluster?.keeper.url,
  ...ownFields("keeper_similarity", "match", "closest_url", "similarity", "jaccard"),
  meaning_group: (page) => page.group?.id,
  ...ownFields("meaning_url", "meaning_similarity", "topic"),
  issues: (page) =>
    audit
      .findingsOf(page)
      .map(({ code }) => code)
      .join(),
};

const filterCounts = new Map();

function filterChips([title, parameter, ...values]) {
  const chips = values.map((value) => {
    const [label, test] = PAGE_FILTERS[parameter][value];
    // A count of none would claim that pages were compared.
    if (value === "meaning" && !audit.options.meaning) return h("span.chip.off", label, h("small", "not compared"));
    if (!filterCounts.has(test)) filterCounts.set(test, audit.pages.filter(test).length);
    return chip(parameter, value, label, filterCounts.get(test), audit.pages.length);
  });
  return chipRow(title, chips);
}

function pagesView() {
  const active = Object.entries(PAGE_FILTERS)
    .map(([parameter, filters]) => named(filters, address.get(parameter)))
    .filter(Boolean);
  const name = active.map(([label]) => label.toLowerCase().replaceAll(" ", "-")).join("_") || "pages";
  const { page, status, indexable, canonical, words, ratio, size, rendered, topic } = PAGE_COLUMNS;
  const similar = closestColumns(address.get("content") === "meaning");
  const mayMissSome = address.get("content") === "text" && !audit.all_pairs_read;
  return [
    h("h1", "Pages"),
    h("div.filters", FILTER_ROWS.map(filterChips)),
    mayMissSome && h("p.lead", "This site has too many pairs to read them all, so this filter may miss a few pages."),
    listing({
      rows: audit.pages.filter((one) => active.every(([, test]) => test(one))),
      noun: "page",
      textOf: pageText,
      csv: [name, PAGE_FIELDS],
      pick: ({ url }) => go({ page: url }),
      columns: [page, status, indexable, canonical, ...similar, words, ratio, size, rendered, topic],
    }),
  ];
}
