// What a code or a kind of cause means, why it matters, and its example.

/** @typedef {Record<"means" | "why" | "before" | "after" | "docs_url" | "docs_title", string>} RuleText */

/**
 * The texts are always embedded as plain JSON, so a view need not wait for them.
 * @type {() => Map<string, RuleText>}
 */
const ruleTexts = once(() => new Map(Object.entries(JSON.parse(byId("rules-data")?.textContent ?? "{}"))));

/** @param {string} kind */
function ruleReason(kind) {
  const why = ruleTexts().get(kind)?.why;
  return why ? h("p", h("b", "Why it matters. "), withCode(why)) : null;
}

/** @param {RuleText} text */
function ruleExample({ before, after }) {
  const sides = [
    ["Before", before],
    ["After", after],
  ].filter(([, lines]) => lines);
  const figures = sides.map(([title, lines]) => h("figure", h("figcaption", title), h("pre", lines)));
  return figures.length > 0 && h("details", h("summary", "An example"), h("div.rule-example", figures));
}

/** @param {RuleText} text */
function ruleSource({ docs_url, docs_title }) {
  const link = { href: docs_url, target: "_blank", rel: "noopener noreferrer" };
  return docs_url !== "" && h("p", h("a", link, docs_title || "Read more"));
}

/**
 * Explains a finding's code or a cause's kind. A check that is no longer loaded has no text.
 * @param {string} kind
 */
function ruleExplanation(kind) {
  const text = ruleTexts().get(kind);
  if (!text) return null;
  return h(
    "div.prose.rule",
    text.means !== "" && h("p", withCode(text.means)),
    ruleReason(kind),
    ruleExample(text),
    ruleSource(text),
  );
}

/** @param {string} kind */
function ruleCard(kind) {
  const explanation = ruleExplanation(kind);
  return explanation && card("What it means", explanation);
}

/**
 * Above a list, an open explanation would push the rows out of a low window.
 * @param {string} kind
 */
function foldedRule(kind) {
  const explanation = ruleExplanation(kind);
  return explanation && h("details.folded-rule", h("summary", "What it means"), explanation);
}
