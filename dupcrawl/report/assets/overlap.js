// Pages of which one holds most of the other's text, though they are no duplicates as a whole.

const HELD_AT_FIRST = 10;

/** @typedef {{url: string, text: number | null, contained_in: string | null, containment: number}} Overlapping */

const pagesByContainer = once(() => {
  const held = audit.pages.filter((/** @type {Overlapping} */ page) => page.contained_in);
  const mostFirst = sorted(held, (/** @type {Overlapping} */ page) => page.containment, true);
  return grouped(mostFirst, (/** @type {Overlapping} */ page) => page.contained_in);
});

const loadOverlaps = once(async () => {
  const byRow = Object.entries(await embedded("overlaps"));
  return new Map(byRow.map(([row, texts]) => [audit.pages[row].text, texts]));
});

/**
 * Gives the entries for the page's container and for the pages that it contains.
 * @param {Overlapping} page
 * @param {Set<string>} listed These URLs have an entry already.
 */
function overlapEntries(page, listed) {
  const entry = (/** @type {Overlapping} */ part, /** @type {string} */ url, /** @type {string} */ words) => {
    const href = addressOf("compare", { a: part.url, b: part.contained_in, by: "overlap" });
    const compare = audit.pageOf(url) && h("a.button.small", { href }, "Compare");
    return h("li.line", titled(urlLink(url), words), meter(part.containment), compare);
  };
  /** @type {Overlapping[]} */
  const held = (pagesByContainer().get(page.url) ?? []).filter((/** @type {Overlapping} */ one) => !listed.has(one.url));
  const container = page.contained_in;
  const entries = held.slice(0, HELD_AT_FIRST).map((one) => entry(one, one.url, "Has this share of its text on this page"));
  if (container && !listed.has(container)) entries.unshift(entry(page, container, "Contains this share of this page's text"));
  const rest = held.length - HELD_AT_FIRST;
  return rest > 0 ? [...entries, h("li.faint", `and ${counted(rest, "more page")} that this page contains`)] : entries;
}

/** @param {Overlapping[]} pages The contained page and its container. */
async function overlapDiffOf(pages) {
  const texts = pages[0].contained_in === pages[1].url && (await loadOverlaps()).get(pages[0].text);
  return texts ? diffOfTexts(pages, texts) : wordDiffOf(pages, await loadExcerpts());
}
