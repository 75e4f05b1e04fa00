// One passage, with all of its text and its pages. Both are read only when a view of passages is opened.

/** @typedef {{passage: string, row: number, words: number, pages: number, excerpt: string}} Passage */
/** @typedef {{text: string, is_cut: boolean, urls: number, rows: number[], counted_with: [number, string][]}} Contents */

/** @type {Contents[] | undefined} */
let passageContents;

const loadPassageContents = once(async () => {
  passageContents = await embedded("passage-contents");
  return passageContents;
});

/** @param {Passage} passage */
const passageAddress = (passage) => addressOf("passage", { id: passage.passage });

/**
 * Once the contents are read, a view is drawn at once, so that Back finds its scroll position and its focus.
 * @param {(contents: Contents[]) => unknown} draw
 */
function withPassageContents(draw) {
  if (passageContents) return h("div.stack", draw(passageContents));
  const holder = h("div.stack", emptyNote("Reading…"));
  loadPassageContents().then((/** @type {Contents[]} */ contents) => fill(holder, draw(contents)));
  return holder;
}

/** @param {Contents} contents @returns {string[]} */
const urlsOfPassage = ({ rows }) => rows.map((row) => audit.pages[row].url);

function passageView() {
  const passage = audit.passages.find((/** @type {Passage} */ one) => one.passage === address.get("id"));
  if (!passage) return notFound("This report has no such passage.");
  return [
    backLink("#passages", "All passages"),
    h("h1", `A passage of ${counted(passage.words, "word")} on ${counted(passage.pages, "page")}`),
    withPassageContents((contents) => [passageText(contents[passage.row]), passagePages(passage, contents[passage.row])]),
  ];
}

/** @param {Contents} contents */
function passageText({ text, is_cut: isCut }) {
  const cut = isCut && h("p.faint", "The rest was left out to keep the report small.");
  const paragraph = h("p.marked", { dir: "auto" }, text);
  if (text.length < 1200) return h("section.card.prose", paragraph, cut);
  const opening = h("p.marked.opening", { dir: "auto" }, `${text.slice(0, 600).replace(/[\ud800-\udbff]$/, "")} …`);
  return h("section.card.prose", opening, h("details", h("summary", "The whole passage"), paragraph, cut));
}

/** @param {Passage} passage @param {Contents} contents */
function passagePages(passage, contents) {
  const countedWith = new Map(contents.counted_with);
  const otherOf = (/** @type {{row: number}} */ page) => countedWith.get(page.row) ?? null;
  const { page, kind, words, repeated } = PAGE_COLUMNS;
  const counting = {
    key: "counted",
    label: "Counted with",
    kind: "link",
    value: otherOf,
    cell: (/** @type {{row: number}} */ one) => otherOf(one) && urlLink(otherOf(one)),
  };
  const notes = [
    contents.urls > passage.pages &&
      `It is on ${counted(contents.urls, "URL")}. Duplicates, versions, translations and the pages of one list count as one page. `,
    contents.rows.length < contents.urls &&
      `The report lists ${number(contents.rows.length)} of ${counted(contents.urls, "URL")}; all are in passage_pages.csv.`,
  ];
  const table = {
    rows: contents.rows.map((row) => audit.pages[row]),
    noun: contents.urls > passage.pages ? "URL" : "page",
    csv: [`passage-${passage.passage}`, { passage: () => passage.passage, ...ownFields("url"), counted_with: otherOf }],
    pick: (/** @type {{url: string}} */ { url }) => go({ page: url }),
    columns: [page, kind, words, repeated, ...(countedWith.size ? [counting] : [])],
  };
  return [notes.some(Boolean) && h("p.faint", notes), listing(/** @type {any} */ (table))];
}

/** Lists the passages of a page whose marked text is not in the report. @param {{row: number}} page */
function passagesOfPage(page) {
  return withPassageContents((contents) => {
    /** @type {Passage[]} */
    const held = audit.passages.filter((/** @type {Passage} */ one) => contents[one.row].rows.includes(page.row));
    const entry = (/** @type {Passage} */ one) => {
      const size = `${counted(one.words, "word")} on ${counted(one.pages, "page")}`;
      return h("li", h("p", { dir: "auto" }, one.excerpt), h("p.onward", h("a", { href: passageAddress(one) }, size)));
    };
    const all = addressOf("passages", { q: audit.pages[page.row].url });
    const more = held.length > PASSAGES_AT_FIRST && h("li", h("a", { href: all }, "More of its passages"));
    return held.length > 0 && h("ul.entries", held.slice(0, PASSAGES_AT_FIRST).map(entry), more);
  });
}
