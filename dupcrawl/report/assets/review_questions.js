// One question of the audit: its wording, its possible answers and its evidence.

/**
 * @typedef {object} ReviewQuestion
 * @property {string} url
 * @property {string | null} related_url
 * @property {string | null} suggestion
 * @property {string | null} group The id of its cause, or a key of `OTHER_QUESTIONS`.
 * @property {string} reason
 * @property {[aspect: string, name: string, ours: string[], theirs: string[]][]} traits
 */

/** @typedef {Record<string, any>} ReviewPage `_facts` in report/review.py gives its fields. */

const TARGETS_OFFERED = 8;

const OTHER_QUESTIONS = {
  noindex: "noindex pages in the sitemap",
  gone: "pages that had clicks and are gone",
  server: "redirects that the server cannot take",
};

/** @type {Record<string, string>} */
const ASPECT_NAMES = {
  product: "Product data",
  event: "Event",
  place: "Address or telephone",
  player: "Video or audio",
  picture: "Picture",
  date: "Date in the text",
  side_text: "Text beside the content",
  items: "Linked items",
  link: "Link",
  form: "Form",
  data: "Structured data",
};

/** By the URL of a question, the target that the reader has typed for it. @type {Map<string, string>} */
const typedTargets = new Map();

/** A path or a URL in any spelling, as the audit has it. @param {string} typed */
function pageUrlFor(typed) {
  const spellings = [typed, `/${typed}`, `https://${typed}`, typed.replace(/^…\//, () => audit.folder)];
  const whole = spellings.filter((one) => URL.canParse(one, audit.origin)).map((one) => new URL(one, audit.origin));
  const urls = whole.map(({ href }) => href.split("#")[0]);
  return [typed, audit.origin + typed, ...urls, `${urls[0]}/`].find((url) => audit.pageOf(url)) ?? typed;
}

/** @param {Review} review @param {ReviewQuestion} question */
function targetFor({ rules, pages }, { url, related_url: related }) {
  const typed = typedTargets.get(url);
  if (typed) return pageUrlFor(typed);
  const given = answerBook().answers.get(url)?.target;
  if (given || !related) return given;
  const keeper = newKeeperOf(pages.get(related)?.cluster);
  return rules.endOf(url, keeper && keeper !== url && rules.fitness(keeper) === "t" ? keeper : related);
}

let newKeepers = { time: -1, byCluster: new Map() };

/** @param {string | undefined} cluster @returns {string | undefined} */
function newKeeperOf(cluster) {
  const { time, answers } = answerBook();
  if (newKeepers.time !== time) {
    const kept = [...answers].filter(([, answer]) => answer.cluster);
    newKeepers = { time, byCluster: new Map(kept.map(([url, answer]) => [answer.cluster, url])) };
  }
  return newKeepers.byCluster.get(cluster);
}

/** The other page moves to this one, or the next report would ask the same question the other way round. */
function keepChoice(/** @type {Review} */ { rules, pages }, /** @type {ReviewQuestion} */ question) {
  const { url, related_url: related, suggestion } = question;
  const { cluster } = pages.get(url) ?? {};
  if (!related || !cluster || pages.get(related)?.cluster !== cluster) return null;
  const isSwap = isMove(suggestion) && rules.fitness(url) === "t" && pages.get(related)?.status === 200;
  const other = suggestion === "redirect" ? "is redirected to it" : "gets it as its canonical";
  /** @param {string} reason */
  const apply = (reason) => {
    rules.give(url, { action: "keep", cluster, reason });
    if (isSwap) rules.give(related, { action: String(suggestion), target: url, reason, follows: url });
  };
  const hint = isSwap ? `It stays, and ${shortUrl(related)} ${other}.` : "It becomes the keeper of its cluster.";
  return { action: "keep", key: "k", label: "Keep this page instead", hint, apply, isForOne: true };
}

/** @param {Review} review @param {ReviewQuestion} question @returns {QueueChoice[]} */
function choicesFor(review, question) {
  const { url, suggestion, group } = question;
  const isRedirected = group === "server";
  const [page, target] = [review.pages.get(url), targetFor(review, question)];
  const [name, isOnline, isHidden] = [shortUrl(target ?? ""), page?.status === 200, group === "noindex"];
  const choice = (/** @type {string[]} */ ...[action, key, label, hint]) => ({ action, key, label, hint });
  const stays = isOnline ? "It is meant to be there, and is not asked about again." : "It gets no redirect.";
  const offered = isHidden
    ? [
        choice("noindex", "n", "Yes, it is intended", "It stays out of search results and the sitemap."),
        choice("edit", "e", "No, it should rank", "Someone removes the noindex. It can then rejoin the sitemap."),
      ]
    : [
        !isRedirected && choice("redirect", "r", "Redirect", `Visitors and search engines are sent to ${name}.`),
        isOnline && choice("canonical", "c", "Set the canonical", `It stays online, and ${name} ranks in its place.`),
        isOnline && keepChoice(review, question),
        isOnline && choice("noindex", "n", "Set to noindex", "It stays online, and leaves search results."),
        isOnline && choice("edit", "e", "Rewrite it", "It stays, and someone gives it text of its own."),
        choice("leave", "l", "Leave it as it is", isRedirected ? "Its redirect is dropped from the plan." : stays),
      ];
  const given = answerBook().answers.get(url);
  return offered
    .flatMap((one) => one || [])
    .map((one) => {
      const answer = isMove(one.action) ? { action: one.action, target } : { action: one.action };
      return {
        apply: (/** @type {string} */ reason) => review.rules.give(url, { ...answer, reason }),
        ...one,
        refusal: review.rules.refusal(url, answer),
        isSuggested: one.action === (suggestion === "none" ? "leave" : suggestion),
        isPicked: given?.action === one.action && given.target === answer.target,
      };
    });
}

/** @param {ReviewQuestion} question @param {string | undefined} target */
function questionHeading({ url, group, suggestion }, target) {
  const [page, other] = [url, target].map((one) => one && h("span.url", shortUrl(one)));
  if (group === "noindex") return ["Is ", page, " meant to be noindex?"];
  if (suggestion === "redirect")
    return other ? ["Redirect ", page, " to ", other, "?"] : ["Where should ", page, " lead?"];
  if (suggestion === "canonical" && other) return ["Set the canonical of ", page, " to ", other, "?"];
  if (suggestion === "noindex") return ["Set ", page, " to noindex?"];
  return suggestion === "edit" ? ["Give ", page, " text of its own?"] : ["Leave ", page, " as it is?"];
}

/** @param {Review} review @param {ReviewQuestion} question @param {() => void} onChange */
function targetField({ rules }, { url, related_url: related }, onChange) {
  const offers = h("datalist", { id: "targets" });
  const oninput = () => {
    const typed = field.value.trim();
    typedTargets.set(url, typed);
    /** @type {string[]} */
    const found = [];
    for (const page of typed ? audit.pages : []) {
      if (page.url.includes(typed) && page.url !== url && rules.fitness(page.url) === "t") found.push(page.url);
      if (found.length === TARGETS_OFFERED) break;
    }
    fill(
      offers,
      found.map((one) => h("option", { value: shortUrl(one) })),
    );
    onChange();
  };
  const label = related ? "Another target (optional)" : "The target, such as /about";
  const attributes = { placeholder: label, "aria-label": label, list: "targets", "data-key": "target" };
  const field = h("input", { ...attributes, value: typedTargets.get(url), autocapitalize: "off", oninput });
  return [field, offers];
}

/** @param {ReviewPage[]} sides @param {(string | undefined)[]} texts */
function diffOfQuestion(sides, texts) {
  if (!texts.includes(undefined)) return textSides(texts, null);
  const later = h("div", emptyNote("Comparing…"));
  loadExcerpts().then((/** @type {{textOf: (page: unknown) => string | undefined}} */ { textOf }) => {
    const found = sides.map(({ url }, side) => texts[side] ?? (audit.pageOf(url) && textOf(audit.pageOf(url))));
    fill(later, textSides(found, leftOut(sides)));
  });
  return later;
}

/** @param {Review} review @param {ReviewQuestion} question */
function evidenceFor({ pages, texts }, { url, related_url: related, traits }) {
  const urls = related ? [url, related] : [url];
  const sides = urls.map((one) => pages.get(one) ?? { url: one });
  /** @param {string} label @param {string} field @param {(value: any, page: ReviewPage) => string} word @returns {SideFact} */
  const fact = (label, field, word = String) => [
    label,
    sides.map((page) => (page[field] == null || page[field] === "" ? null : word(page[field], page))),
  ];
  /** @type {SideFact[]} */
  const identity = traits.map(([aspect, name, ...values]) => [
    name ? `${ASPECT_NAMES[aspect]}: ${name}` : ASPECT_NAMES[aspect],
    values.map((side) => side.map(withShortUrls).join("\n") || null),
  ]);
  const facts = [
    fact("Title", "title"),
    fact("First heading", "heading"),
    ...identity,
    fact("Published", "published"),
    fact("Clicks", "clicks", number),
    fact("Impressions", "impressions", number),
    fact("Links from the site", "inlinks", number),
    fact("In the sitemap", "in_sitemap", yesOrNo),
    fact("Canonical", "canonical", (canonical, page) => (canonical === page.url ? "Itself" : shortUrl(canonical))),
    ...(sides.some((page) => page.noindex) ? [fact("Noindex", "noindex", yesOrNo)] : []),
    ...(sides.some((page) => page.status !== 200) ? [fact("HTTP status", "status")] : []),
  ];
  const labels = ["This page", "The other page"];
  const heads = urls.map((one, side) => ({ label: labels[side], link: plannedLink(one) }));
  const [ours, theirs] = sides.map((page) => texts[page.text]);
  if (related && sides.every((page) => page.words))
    return sideBySide(heads, facts, diffOfQuestion(sides, [ours, theirs]));
  return sideBySide(heads, facts, ours && [textHeading(null), h("p.whole-text", { dir: "auto", tabindex: 0 }, ours)]);
}
