// Finds the rows that hold all of the words in the search box.

/** The texts of a large table are slow to make, and a filter redraws the table. So the last ones are kept. */
let searchIndex = {};

function searchTexts(rows, columns, hiddenText) {
  const layout = columns.map(({ label }) => label).join();
  if (searchIndex.rows !== rows || searchIndex.layout !== layout) {
    const parts = [...columns.map(({ text, value }) => text ?? value), hiddenText].filter(Boolean);
    const textOf = (row) => parts.map((part) => part(row) ?? "").join(" ");
    searchIndex = { rows, layout, texts: rows.map((row) => searchable(textOf(row))) };
  }
  return searchIndex.texts;
}

/** Backticks and the "…" of a shortened URL are in only one of the data and the screen. */
const searchable = (text) => text.toLowerCase().replace(/[`…]/g, "");

function foundRows(query, rows, columns, hiddenText) {
  const terms = searchable(query).split(/\s+/).filter(Boolean);
  if (!terms.length) return rows;
  const texts = searchTexts(rows, columns, hiddenText);
  return rows.filter((_, place) => terms.every((term) => texts[place].includes(term)));
}

/** The first word of a search that is a path or a URL. */
const placeIn = (query) => query.split(/\s+/).find((word) => /^(…?\/|https?:\/\/)./i.test(word));

/** Of the rows that mention a path, those whose own URL has it. If there are none, the reader means the others. */
function rowsAt(place, rows, urlsOf) {
  const term = searchable(place);
  const own = rows.filter((row) => urlsOf(row).some((url) => urlText(url).toLowerCase().includes(term)));
  return own.length ? own : rows;
}

/** A URL is found as it is shown, and as it is pasted from elsewhere. */
const urlText = (url) => (url?.includes("%") ? `${url} ${readableUrl(url)}` : (url ?? ""));
const pageText = (page) => `${urlText(page.url)} ${page.title ?? ""}`;
