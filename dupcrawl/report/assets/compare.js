// Two pages side by side: their word diff, or the passages that mean the same.

const ROWS_OF_CONTEXT = 1;
const OPENING_ROWS = 3;

function comparison(pages, labels, byMeaning = false, byOverlap = false) {
  const body = h("div", emptyNote("Comparing…"));
  const heads = pages.map((page, side) =>
    h("div", h("span.label", labels[side]), titled(urlLink(page.url), page.title)),
  );
  const note = h("span.count");
  const compare = (excerpts) => (byMeaning ? passagesOf : wordDiffOf)(pages, excerpts);
  (byOverlap ? overlapDiffOf(pages) : loadExcerpts().then(compare)).then(([summary, content]) => {
    fill(note, summary);
    fill(body, content);
  });
  const title = h("div.toolbar", h("h2", byMeaning ? "Passages that say the same" : "Word diff"), note);
  return h("section.card.comparison", { id: "comparison" }, title, h("div.sides.heads", heads), body);
}

function leftOut(pages, why = "This comparison was left out to keep the report small.") {
  const quote = (url) => (audit.is_for_windows ? `"${url}"` : `'${url.replaceAll("'", "'\\''")}'`);
  const command = [audit.explain, ...pages.map(({ url }) => quote(url))].join(" ");
  return h("div.empty", h("p", `${why} To see it, run this where dupcrawl was run:`), commandToPaste(command));
}

function wordDiffOf(pages, { textOf }) {
  const texts = pages.map(textOf);
  if (pages.some((page) => page.text == null)) return [null, emptyNote("There is no main text to compare.")];
  if (pages[0].text === pages[1].text) {
    const rows = texts[0]?.split("\n").map((text) => [[{ text }], [{ text }]]);
    return ["No word differs", rows ? foldedRows(rows) : emptyNote("Both pages have the same main text.")];
  }
  if (texts.includes(undefined)) return [null, leftOut(pages)];
  return diffOfTexts(pages, texts);
}

function diffOfTexts(pages, texts) {
  const diff = diffRows(...texts);
  if (!diff) return [null, leftOut(pages, "Too many words differ to line these texts up here.")];
  const [removed, added] = diff.onlyIn.map((count) => counted(count, "word"));
  return [[h("del", removed), " only on the left, ", h("ins", added), " only on the right"], foldedRows(diff.rows)];
}

function diffRow(sides) {
  const part = ({ text, changed }, side) => (changed ? h(side ? "ins" : "del", text) : text);
  return h(
    "div.sides",
    sides.map((parts, side) =>
      h(
        "p",
        { dir: "auto" },
        parts.map((one) => part(one, side)),
      ),
    ),
  );
}

/** Long runs of rows without a change are folded into a button. */
function foldedRows(rows) {
  const changed = rows.map((sides) => sides.flat().some((part) => part.changed));
  const isShown = changed.includes(true)
    ? (place) => changed.slice(Math.max(0, place - ROWS_OF_CONTEXT), place + ROWS_OF_CONTEXT + 1).includes(true)
    : (place) => place < OPENING_ROWS;
  const runs = [];
  rows.forEach((row, place) => {
    if (runs.at(-1)?.isShown !== isShown(place)) runs.push({ isShown: isShown(place), rows: [] });
    runs.at(-1).rows.push(row);
  });
  return runs.map((run) => {
    if (run.isShown || run.rows.length === 1) return run.rows.map(diffRow);
    const onclick = ({ currentTarget }) => {
      const unfolded = h("div", { tabindex: -1 }, run.rows.map(diffRow));
      currentTarget.replaceWith(unfolded);
      unfolded.focus({ preventScroll: true });
    };
    return h("button.fold", { onclick }, `Show ${counted(run.rows.length, "identical block")}`);
  });
}

function passagesOf(pages, { passages }) {
  const [one, other] = pages.map((page) => page.row);
  const found =
    passages[`${one} ${other}`] ?? passages[`${other} ${one}`]?.map(([ours, theirs, score]) => [theirs, ours, score]);
  if (!found?.length) return [null, leftOut(pages, "The report holds no matching passages for these two pages.")];
  const rows = found.map(([ours, theirs, score]) => [
    h("div.fold", `${likeness(score)} similar in meaning`),
    diffRow([[{ text: ours }], [{ text: theirs }]]),
  ]);
  return [counted(found.length, "passage"), rows];
}

function compareView() {
  const pages = [address.get("a"), address.get("b")].map(audit.pageOf);
  if (pages.includes(undefined)) return notFound("One of these pages is not in this report.");
  const byOverlap = address.get("by") === "overlap";
  const overlap = `${likeness(pages[0].containment)} of the left page's text is also on the right page. `;
  return [
    backLink(addressOf("pages", { page: pages[0].url }), "Back to the page"),
    h("h1", "Two pages side by side"),
    byOverlap && pages[0].contained_in === pages[1].url && h("p.lead", overlap, "Other parts of the right page may be left out."),
    comparison(pages, byOverlap ? ["Contained page", "Container"] : ["This page", "Similar page"], address.get("by") === "meaning", byOverlap),
  ];
}

const notFound = (text) => [h("h1", "Not found"), h("section.card", emptyNote(text))];
