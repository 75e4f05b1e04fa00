// The evidence for a question: one page, or two side by side, with their facts and their texts.

/** @typedef {[label: string, values: (string | null)[]]} SideFact A value for each side. */

/**
 * @param {{label: string, link: unknown}[]} heads
 * @param {SideFact[]} facts Those without a value are left out, and those that differ are marked.
 * @param {unknown} text Such as the result of `textSides`.
 */
function sideBySide(heads, facts, text) {
  const row = (/** @type {SideFact} */ [label, values]) => {
    const differs = values.some((value) => value !== values[0]);
    const cells = values.map((value) => h("td", value == null ? nothing() : h("bdi", value)));
    return h(`tr.${differs ? "differs" : ""}`, h("th", { scope: "row" }, label), cells);
  };
  const head = (/** @type {typeof heads[0]} */ { label, link }) =>
    h("th", { scope: "col" }, h("div.label", label), link);
  const known = facts.filter(([, values]) => values.some((value) => value != null));
  return h(
    "section.card.comparison.evidence",
    h("table", h("thead", h("tr", h("td"), heads.map(head))), h("tbody", known.map(row))),
    text,
  );
}

/**
 * The word diff of two texts.
 * @param {(string | undefined)[]} texts
 * @param {unknown} otherwise Is shown where a text is not in the report.
 */
function textSides([ours, theirs], otherwise) {
  if (ours === undefined || theirs === undefined) return [textHeading(null), otherwise];
  const diff = diffRows(ours, theirs);
  if (!diff)
    return [textHeading("Too many words differ to mark them"), diffRow([[{ text: ours }], [{ text: theirs }]])];
  const [left, right] = diff.onlyIn.map((/** @type {number} */ count) => counted(count, "word"));
  const differences = [h("del", left), " only on the left, ", h("ins", right), " only on the right"];
  return [textHeading(diff.onlyIn.some(Boolean) ? differences : "No word differs"), h("div", foldedRows(diff.rows))];
}

/** @param {unknown} summary */
const textHeading = (summary) => h("div.toolbar", h("h2", "Main text"), h("span.count", summary));
