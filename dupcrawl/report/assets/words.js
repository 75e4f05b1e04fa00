// How values are worded. A pair is a label and the tone that colours it.

const CLUSTER_STATES = {
  conflicting: ["Unresolved: conflicting canonicals", "bad"],
  unhandled: ["Unresolved: missing canonical", "warn"],
  untidy: ["Needs a smaller fix", "info"],
  handled: ["Resolved", "good"],
};
const STATE_MEANINGS = {
  conflicting: "The canonicals point to more than one URL, so search engines must choose.",
  unhandled: "Several of the pages are indexable, and no canonical says which should rank.",
  untidy: "They do not compete in search results, but something else about them has to change.",
  handled: "Canonicals, noindex or hreflang already settle which page should rank. Nothing has to change.",
};
/** Under a site-wide signal, no member is indexable as it is served. */
const UNHANDLED_UNDER_SITE_WIDE = "Once the site-wide fault is fixed, nothing will say which page should rank.";
const SEVERITIES = { error: ["Error", "bad"], warning: ["Warning", "warn"], notice: ["Notice", "info"] };
const RELATIONS = {
  alias: "The same page at another URL",
  view: "A view of the page",
  copy: "A copy",
  edition: "Another edition",
  variant: "Another size or colour",
  translation: "For another language or region",
  distinct: "Another thing with the same text",
  unknown: "Unclear",
};
const ACTIONS = {
  redirect: ["Redirect", "info"],
  canonical: ["Set the canonical", "info"],
  noindex: ["Set to noindex", "info"],
  ask: ["Needs a decision", "warn"],
  edit: ["Needs an edit", "warn"],
  none: ["No change", "good"],
};
const CHANGES = { new: ["New", "info"], fixed: ["Fixed", "good"] };
const CANONICAL_STATES = {
  self: ["Self-referencing", "good"],
  other: ["Another URL", "info"],
  missing: ["Missing", "warn"],
  conflicting: ["Conflicting", "bad"],
  invalid: ["Invalid", "bad"],
};
const INDEXABILITY = {
  indexable: ["Indexable", "good"],
  canonicalised: ["Canonicalised", "info"],
  noindex: ["Noindex", "plain"],
  redirect: ["Redirect", "plain"],
  blocked: ["Blocked", "plain"],
  foreign: ["Outside the site", "plain"],
  not_200: ["Not a 200", "warn"],
  http_error: ["HTTP error", "bad"],
  fetch_failed: ["No answer", "bad"],
  too_large: ["Too large", "warn"],
  unreadable: ["Unreadable", "warn"],
  bot_challenge: ["Bot challenge", "warn"],
  soft_404: ["Soft 404", "warn"],
  gated: ["Behind a gate", "plain"],
  stand_in: ["Failing for now", "bad"],
};
const MATCHES = {
  exact_html: "Exact HTML",
  same_content: "Same content",
  near_duplicate: "Near duplicate",
  same_meaning: "Same meaning",
};

const NUMBERS = new Intl.NumberFormat("en");
const number = (value) => (Number.isInteger(value) && value < 1000 ? String(value) : NUMBERS.format(value));
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const sentence = (text) => capitalised(/[.?]$/.test(text) ? text : `${text}.`);
const yesOrNo = (value) => (value ? "Yes" : "No");
const indexabilityName = (name) => named(INDEXABILITY, name) ?? [codeName(name), "plain"];
const indexability = (page) => indexabilityName(page.indexability);

/** Rounded down, so that only identical texts are 100% alike. */
const likeness = (score) => `${Math.floor(score * 1000 + 1e-6) / 10}%`;

function share(count, total) {
  const percent = total ? (100 * count) / total : 0;
  if (percent > 0 && percent < 1) return "<1%";
  return percent > 99 && percent < 100 ? ">99%" : `${Math.round(percent)}%`;
}

/** Pages are judged without a site-wide signal, but shown as they are served. */
function asServed(judgement, page) {
  if (!page || page.indexable) return judgement;
  return judgement.replace(/^(?:It|This page) is ((?:the only )?indexable)/, "Without the site-wide fault, it would be $1");
}

function causeWords(cause) {
  return /^(https?|www)\b/.test(cause) ? cause : capitalised(cause);
}

const causeName = (cause) => withCode(causeWords(cause));

const codeNames = new Map();

function codeName(code) {
  if (!codeNames.has(code)) {
    const words = code.replaceAll("_", " ").replace(/\b(url|html|http|js)\b/g, (word) => word.toUpperCase());
    codeNames.set(code, capitalised(words));
  }
  return codeNames.get(code);
}

/** Letters of any script are shown as themselves. Spaces and invisible characters stay escaped. */
function readableUrl(url) {
  return url.replace(/(?:%[89A-F][0-9A-F])+/g, (escapes) => {
    try {
      return decodeURI(escapes).replace(/[\p{C}\p{Z}]/gu, encodeURI);
    } catch {
      return escapes;
    }
  });
}

const hasLongFolder = () => audit.folder.length > audit.origin.length + 16;

/** Without the site's origin, and without a long path that all of its pages share. */
function shortUrl(url) {
  const { origin, folder } = audit;
  if (hasLongFolder() && url.startsWith(folder)) return `…/${readableUrl(url.slice(folder.length))}`;
  return readableUrl(url.startsWith(`${origin}/`) ? url.slice(origin.length) : url);
}

/** `shortUrl` for all URLs in a text at once, which is far quicker than finding each. */
function withShortUrls(text) {
  const inFolder = hasLongFolder() ? text.replaceAll(audit.folder, "…/") : text;
  return readableUrl(inFolder.replaceAll(`${audit.origin}/`, "/"));
}

const longDayOf = (time) => new Date(time).toLocaleDateString("en-GB", { dateStyle: "long" });
const dayOf = (time) => new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium" });
