// The Review view: the plan's questions, the reader's answers, and the decisions that are in force.

/**
 * @typedef {object} Review
 * @property {ReviewQuestion[]} questions
 * @property {Map<string, ReviewPage>} pages Those that the questions name.
 * @property {string[]} texts
 * @property {string} fitness A letter for each row of the pages.
 * @property {Map<string, ReviewAnswer>} moves What earlier decisions do with a page.
 * @property {HeldList} decided
 * @property {boolean} has_globs
 * @property {ReviewRules} rules
 */

const ANSWER_COLUMNS = ["url", "action", "target", "reason"];

/** @type {Record<string, [string, string]>} */
const ANSWER_BADGES = {
  keep: ["Keeper", "accent"],
  redirect: ["Redirect", "info"],
  canonical: ["Canonical", "info"],
  noindex: ["Noindex", "plain"],
  edit: ["Edit", "warn"],
  leave: ["Leave", "good"],
  forget: ["Take back", "bad"],
};

const withReview = partOnDemand("review", (data) => {
  for (const row of [...data.questions, ...data.pages]) {
    for (const field of ["url", "related_url", "canonical"]) row[field] = urlNamed(row[field]);
  }
  /** @type {Review} */
  const review = {
    ...data,
    pages: new Map(data.pages.map((/** @type {ReviewPage} */ page) => [page.url, page])),
    moves: new Map(
      data.moves.map((/** @type {string[]} */ [url, action, target]) => [
        urlNamed(url),
        { action, target: urlNamed(target) },
      ]),
    ),
    decided: heldList(data.decided),
  };
  review.rules = new ReviewRules(review);
  return review;
});

/** Draws again whatever on the screen shows answers. */
let redrawAnswers = () => {};

/** @param {() => unknown} draw */
function followingAnswers(draw) {
  const element = h("div.stack", draw());
  redrawAnswers = () => {
    if (!element.isConnected) return;
    keepingFocus(() => fill(element, draw()));
    catchFocus();
  };
  return element;
}

/** A button whose change is one step to undo. @param {string} label @param {string} key @param {() => void} change */
function changeButton(label, key, change) {
  const onclick = () => {
    answerBook().step(null, change);
    redrawAnswers();
  };
  return h("button.button.small", { onclick, "data-key": key }, label);
}

/** @param {Review} review */
function answerRows({ rules }) {
  return [...answerBook().answers].map(([url, answer]) => ({ url, ...answer, refusal: rules.refusal(url, answer) }));
}

/** Taking one answer back can bring back a decision that another answer cannot stand with. @param {Review} review */
function answersHandover(review) {
  const rows = answerRows(review);
  const refused = rows.find((row) => row.refusal);
  if (refused) {
    const advice = h("a", { href: "#review?show=answers" }, "Change or remove it to download your answers.");
    return h(
      "p.alert.bad",
      h("b", `The answer for ${shortUrl(refused.url)} cannot be applied. `),
      refused.refusal,
      " ",
      advice,
    );
  }
  return handoverCard({
    book: answerBook(),
    stem: `answers-${audit.summary.site[0]}`,
    columns: ANSWER_COLUMNS,
    rows: sorted(rows, (/** @type {{url: string}} */ row) => row.url, false).map((/** @type {any} */ row) =>
      ANSWER_COLUMNS.map((name) => row[name]),
    ),
    command: (path) => `${audit.review.command} ${path}`,
    effect:
      "It records the answers for every later audit, and writes a new plan and report. It does not change the site.",
  });
}

/** @param {Review} review @param {() => void} onChange */
function questionQueue(review, onChange) {
  const { questions } = review;
  const [book, left] = [answerBook(), audit.review.questions - questions.length];
  if (!questions.length) {
    const note = "The plan has no open questions. To keep another page of a cluster, open that cluster.";
    return h("section.card", emptyNote(note));
  }
  const groupName = (/** @type {ReviewQuestion} */ { group }) =>
    causeName(named(OTHER_QUESTIONS, group) ?? audit.causeOf(group)?.cause ?? "other questions");
  const queue = reviewQueue({
    items: questions,
    book,
    keyOf: ({ url }) => url,
    nameOf: ({ url }) => shortUrl(url),
    // Questions without a cause have nothing in common, so no action answers them all.
    groupOf: ({ group, url }) => group ?? url,
    groupName,
    groupNoun: "cause",
    answerOf: ({ url }) => {
      const action = book.answers.get(url)?.action;
      return action && action !== "forget" ? ANSWER_BADGES[action] : null;
    },
    choicesOf: (question) => choicesFor(review, question),
    question: (question) => [
      h("h2", questionHeading(question, targetFor(review, question))),
      h("p", withCode(withShortUrls(question.reason))),
    ],
    fields: (question, refresh) =>
      choicesFor(review, question).some(({ key }) => key === "r" || key === "c") &&
      targetField(review, question, refresh),
    evidence: (question) => evidenceFor(review, question),
    ending: () => [
      h("p.alert.good", h("b", `Every question ${left ? "in this report " : ""}has an answer.`)),
      answersHandover(review),
    ],
    onward: h("a.button", { href: "#review?show=answers" }, "Download"),
    start: address.get("url"),
    onMove: (url) => {
      remember({ url });
      onChange();
    },
  });
  const some = `This report holds ${number(questions.length)} of ${counted(audit.review.questions, "question")}. `;
  const rest = [
    "The next ones come once you have applied your answers. All are in ",
    h("code", "plan/review.csv"),
    ".",
  ];
  return [left > 0 && h("p.alert.info", h("b", some), rest), queue];
}

/** @param {Record<string, any>[]} rows @param {string} noun @param {(row: any) => unknown} reason @param {(row: any) => unknown} button */
function decisionList(rows, noun, reason, button) {
  const columns = [
    { ...planUrlColumn("url", "Page", "main"), cell: (/** @type {any} */ { url }) => decidedLink(url) },
    planBadgeColumn("action", "Decision", ANSWER_BADGES),
    { ...planUrlColumn("target", "Target"), cell: (/** @type {any} */ { target }) => target && decidedLink(target) },
    { key: "reason", label: "Reason", kind: "text", value: (/** @type {any} */ row) => row.reason, cell: reason },
    { label: "Change", kind: "action", cell: button },
  ];
  return listing(/** @type {any} */ ({ rows, noun, columns, perPage: 25, download: () => h("span") }));
}

/** A glob is no address to visit. @param {string} url */
const decidedLink = (url) =>
  url.includes("*") || url.startsWith("/") ? h("span.url", shortUrl(url)) : plannedLink(url);

/** @param {Review} review */
function ownAnswers(review) {
  const [book, rows] = [answerBook(), answerRows(review)];
  const onclick = () => book.undo() && redrawAnswers();
  const undo = book.canUndo && h("p", h("button.button", { onclick, "data-key": "undo" }, "Undo the last change"));
  if (!rows.length) return [h("section.card", emptyNote("You have given no answers in this report.")), undo];
  const reason = (/** @type {typeof rows[0]} */ row) =>
    row.refusal ? dotted([row.refusal, "bad"]) : row.reason || null;
  const button = (/** @type {typeof rows[0]} */ { url }) =>
    changeButton("Remove", `remove ${url}`, () => review.rules.give(url, null));
  return [answersHandover(review), decisionList(rows, "answer", reason, button), undo];
}

/** @param {Review} review */
function decisionsInForce({ decided, rules }) {
  if (!decided.total) return h("section.card", emptyNote("Nothing has been decided for this site yet."));
  const { answers } = answerBook();
  const reason = (/** @type {Record<string, any>} */ row) =>
    row.outdated ? [badge(["Outdated", "warn"]), " ", row.reason] : row.reason || null;
  const button = (/** @type {Record<string, any>} */ { url }) =>
    answers.has(url)
      ? [
          badge([answers.get(url)?.action === "forget" ? "Taken back" : "Replaced", "warn"]),
          " ",
          changeButton("Restore", `change ${url}`, () => rules.give(url, null)),
        ]
      : changeButton("Take back", `change ${url}`, () => rules.give(url, { action: "forget" }));
  return [
    h(
      "p.faint",
      "Every audit follows these decisions. To take one back is an answer like any other, which you then apply.",
    ),
    partOnlyAlert(decided, "decision"),
    decisionList(decided.rows, "decision", reason, button),
  ];
}

/** @param {Review} review */
function leftBehindAlert({ rules, decided }) {
  const earlier = answerBook().leftBehind();
  if (!earlier.length) return null;
  const known = new Set(decided.rows.map((row) => row.url));
  const fitting = earlier.filter(
    ([url, answer]) => (known.has(url) || rules.fitness(url)) && !rules.refusal(url, answer),
  );
  const take = () => {
    for (const [url, answer] of fitting) if (!answerBook().answers.has(url)) rules.give(url, answer);
  };
  const text = `You gave ${counted(fitting.length, "answer")} in another report of this site, and downloaded none. `;
  return fitting.length > 0 && h("p.alert.info", h("b", text), changeButton("Use them here", "take", take));
}

/** @param {Review} review */
function reviewParts(review) {
  const showing = ["answers", "decided"].find((one) => one === address.get("show")) ?? null;
  const top = h("div.stack");
  const link = (/** @type {string | null} */ show, /** @type {string} */ label, /** @type {number} */ count) =>
    switchLink(addressOf("review", { show }), label, count, show === showing);
  const drawTop = () =>
    fill(
      top,
      h(
        "div.switch",
        { role: "group", "aria-label": "Show" },
        link(null, "Questions", audit.review.questions),
        link("answers", "Your answers", answerBook().answers.size),
        link("decided", "Decisions in force", review.decided.total),
      ),
      storageWarning(answerBook()),
      leftBehindAlert(review),
    );
  if (showing) return [drawTop(), showing === "answers" ? ownAnswers(review) : decisionsInForce(review)];
  return [drawTop(), questionQueue(review, drawTop)];
}

function planTabs() {
  const { questions } = audit.review;
  const review = h("a", { href: "#review" }, "Review", questions > 0 && badge([number(questions), "warn"]));
  return !audit.summary.problem && [h("a", { href: "#plan" }, "Plan"), review];
}

function reviewView() {
  if (audit.summary.problem) return withoutAPlan("Review");
  return [
    h("h1", "Review"),
    h(
      "p.lead",
      "Where the evidence is not enough, the plan changes nothing and asks. Your answers last for every later audit.",
    ),
    withReview((review) => followingAnswers(() => reviewParts(review))),
  ];
}

/** In a cluster's view. @param {{id: string, keeper: {url: string}}} cluster @param {{url: string}} member */
function keeperChoice({ id, keeper }, { url }) {
  /** @param {Review} review */
  const draw = ({ rules }) => {
    const [chosen, refusal] = [newKeeperOf(id), rules.refusal(url, { action: "keep" })];
    const keep = () => rules.give(url, { action: "keep", cluster: id });
    const pending = chosen && [
      h(
        "p",
        "You chose ",
        urlLink(chosen),
        ` in place of ${shortUrl(keeper.url)}. `,
        h("a", { href: "#review?show=answers" }, "Apply your answers"),
      ),
      changeButton("Undo", chosen === url ? "keeper" : "other keeper", () => rules.give(chosen, null)),
    ];
    const offer = chosen !== url && [
      h(
        "p",
        refusal
          ? [urlLink(url), `: ${refusal}`]
          : ["Should ", urlLink(url), " stay instead? For another page, press its Compare button."],
      ),
      !refusal && changeButton("Make it the keeper", "keeper", keep),
    ];
    return [
      card(
        "Change the keeper",
        [pending, offer].map((line) => line && h("div.keeper-choice", line)),
      ),
      storageWarning(answerBook()),
    ];
  };
  return !audit.summary.problem && withReview((review) => followingAnswers(() => draw(review)));
}
