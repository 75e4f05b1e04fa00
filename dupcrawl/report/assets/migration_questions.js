// The questions of a migration: their wording, their possible answers and their evidence.

const RUNNER_UP_KEYS = "bcd";
const NEW_URLS_OFFERED = 8;

/** By the old URL, the target that the reader has typed for it. @type {Map<string, string>} */
const typedSuccessors = new Map();

/** The suggestion and the runners-up. @param {Move} row */
function candidatesOf({ new_url: url, score, runners_up: others, runner_scores: scores }) {
  const rest = (others?.split(" ") ?? []).map((one, place) => ({
    url: one,
    score: scores?.[place] ?? null,
    key: RUNNER_UP_KEYS[place],
  }));
  return url ? [{ url, score: score || null, key: "r" }, ...rest] : rest;
}

/** Nothing is suggested that would hide a page, or give up a URL that nobody has read. @param {Move} row */
function suggestedKey(row) {
  if (row.is_taken || row.new_url === row.source) return "k";
  if (isStillServed(row)) return null;
  if (row.new_url) return "r";
  return row.outcome === "unknown" ? null : "g";
}

/** @param {Move} row @param {string} url @param {number | null} score */
function targetHint(row, url, score) {
  const title = migration.targets().get(url);
  const onward = redirectAfterAnswers(url);
  return [
    newPath(url),
    [title, score != null && `score ${likeness(score)}`].filter(Boolean).join(" · "),
    onward && `That URL redirects to ${newPath(onward)}, so this one will too.`,
    url !== row.source && isStillServed(row) && "The redirect hides what the new site has at the old URL.",
  ]
    .filter(Boolean)
    .join("\n");
}

/** @param {Move} row @returns {QueueChoice[]} */
function choicesForMove(row) {
  const { book, inForce } = migration;
  const given = book.answers.get(row.old_url);
  /** @param {string} key @param {string} label @param {string} hint @param {MoveAnswer} answer @returns {QueueChoice} */
  const choice = (key, label, hint, answer) => ({
    key,
    label,
    hint,
    apply: (reason) => book.set(row.old_url, { ...answer, reason }),
    refusal: answer.action === "decide" ? refusalOfTarget(row, answer.target) : null,
    isSuggested: key === suggestedKey(row),
    isPicked: given?.action === answer.action && given.target === answer.target,
    isForOne: !"rkg".includes(key),
  });
  /** @param {string | null} target @returns {MoveAnswer} */
  const to = (target) => ({ action: "decide", target });
  const candidates = candidatesOf(row);
  const moves = candidates.filter(({ url }) => url !== row.source);
  const own = candidates.find(({ url }) => url === row.source);
  const typed = typedSuccessorOf(row);
  const noRedirect = row.deployed_to
    ? `Its redirect to ${newPath(row.deployed_to)} is dropped.`
    : "It gets no redirect.";
  const mayHold = row.confidence === "sure" && row.fingerprint && row.deployed_to;
  return [
    ...moves.map(({ url, score, key }) =>
      choice(
        key,
        key === "r" ? "Redirect to the match" : "Redirect to a runner-up",
        targetHint(row, url, score),
        to(url),
      ),
    ),
    (own || row.is_taken || isStillServed(row)) &&
      choice("k", "Keep the URL", `${targetHint(row, row.source, own?.score ?? null)}\n${noRedirect}`, to(row.source)),
    typed && choice("t", "Redirect to your target", targetHint(row, typed, null), to(typed)),
    choice("g", "The page is gone", `Nothing succeeds it. ${noRedirect}`, to(null)),
    mayHold &&
      choice("h", "Hold it back", "It goes under review, and gets no new redirect.", {
        action: "hold",
        target: row.new_url,
      }),
    inForce.has(row.old_url) &&
      choice("f", "Take the decision back", "dupcrawl pairs the URL again.", { action: "forget", target: null }),
  ].filter((one) => typeof one === "object" && one != null);
}

/** After a reload, only the answer tells what was typed. @param {Move} row */
function typedSuccessorOf(row) {
  const typed = typedSuccessors.get(row.old_url);
  if (typed) return newUrlFor(typed);
  const given = migration.book.answers.get(row.old_url)?.target;
  return given && given !== row.source && candidatesOf(row).every(({ url }) => url !== given) ? given : null;
}

/** @param {Move} row */
function moveWording(row) {
  const page = h("span.url", oldPath(row.old_url));
  // On a new domain, the paths alone would read as a redirect of the page to itself.
  const hasSamePath = row.new_url && newPath(row.new_url) === oldPath(row.old_url);
  const target = row.new_url && h("span.url", (hasSamePath ? readableUrl : newPath)(row.new_url));
  let heading = ["Where should ", page, " lead?"];
  if (row.is_taken || row.new_url === row.source) heading = ["Keep ", page, " without a redirect?"];
  else if (target) heading = ["Redirect ", page, " to ", target, "?"];
  const followers = migration.followersOf(row).length;
  return [
    h("h2", heading),
    row.note !== row.doubt && h("p", row.note),
    h(
      "p.faint",
      row.clicks != null && row.clicks > 0 && `The old URL had ${counted(row.clicks, "click")}. `,
      row.outcome === "merged" && "Its text is now a part of the new page. ",
      lacksRedirect(row) && "It has no redirect until it is reviewed. ",
      followers > 0 && `Your answer also holds for the ${counted(followers, "old URL")} that led to it.`,
    ),
  ];
}

/** @param {Move} row @param {() => void} onChange */
function successorField(row, onChange) {
  const offers = h("datalist", { id: "targets" });
  const oninput = () => {
    const typed = field.value.trim();
    typedSuccessors.set(row.old_url, typed);
    const wanted = typed.toLowerCase();
    /** @type {HTMLElement[]} */
    const found = [];
    for (const [url, title] of typed ? migration.targets() : []) {
      if (`${urlText(url)} ${title ?? ""}`.toLowerCase().includes(wanted))
        found.push(h("option", { value: newPath(url) }, title));
      if (found.length === NEW_URLS_OFFERED) break;
    }
    fill(offers, found);
    onChange();
  };
  const label = "Another target: its path or its title";
  const attributes = { placeholder: label, "aria-label": label, list: "targets", "data-key": "target" };
  const field = h("input", { ...attributes, value: typedSuccessors.get(row.old_url), autocapitalize: "off", oninput });
  return [field, offers];
}

/** @param {Move} row @param {string | undefined} url */
async function moveTexts(row, url) {
  const held = await loadMoveTexts();
  const whole = [held.old.get(row.old_url), ...(url ? [held.new.get(url)] : [])];
  const [ours, theirs] = whole.map((text) => text?.slice(0, held.longest));
  const notes = whole.map((text, side) => {
    const page = side ? "the new page" : "the old page";
    if (text === undefined) return `The text of ${page} was left out to keep the report small. `;
    if (text === null) return `The audit has no text for ${page}. `;
    return text.length > held.longest && `Only the first ${number(held.longest)} characters of ${page} are shown. `;
  });
  const note = notes.some(Boolean) && h("p.fold", notes);
  if (ours && theirs) return [textSides([ours, theirs], null), note];
  const sides = url ? diffRow([[{ text: ours ?? "" }], [{ text: theirs ?? "" }]]) : null;
  return [
    (ours || theirs) && [textHeading(null), sides ?? h("p.whole-text", { dir: "auto", tabindex: 0 }, ours)],
    note,
  ];
}

/** @param {Move} row */
function moveEvidence(row) {
  const [element, candidates] = [h("div.stack"), candidatesOf(row)];
  /** @param {typeof candidates[0] | undefined} other */
  const draw = (other) => {
    const text = h("div");
    moveTexts(row, other?.url).then((content) => fill(text, content));
    const old = { label: "Old page", link: outsideLink(row.old_url, oldPath(row.old_url)) };
    const label = other?.key === "r" ? "New page" : "Runner-up";
    const heads = other ? [old, { label, link: outsideLink(other.url, newPath(other.url)) }] : [old];
    const titles = other ? [row.title, migration.targets().get(other.url) ?? null] : [row.title];
    const button = (/** @type {typeof candidates[0]} */ one) =>
      h(
        "button.chip",
        {
          "aria-pressed": one === other,
          "data-key": `compare ${one.key}`,
          onclick: () => keepingFocus(() => draw(one)),
        },
        h("span.url", newPath(one.url)),
        one.score != null && h("b", likeness(one.score)),
      );
    fill(
      element,
      candidates.length > 1 && h("div.candidates", chipRow("Compare with", candidates.map(button))),
      sideBySide(heads, [["Title", titles]], text),
    );
  };
  const given = migration.book.answers.get(row.old_url)?.target;
  draw(candidates.find(({ url }) => url === given) ?? candidates[0]);
  return element;
}

/** @param {Move[]} rows @param {() => unknown} ending @param {string | null} start */
function moveQueue(rows, ending, start) {
  const { book } = migration;
  return reviewQueue({
    items: rows,
    book,
    keyOf: (row) => row.old_url,
    nameOf: (row) => oldPath(row.old_url),
    groupOf: doubtOf,
    groupName: (row) => row.doubt ?? "Not under review",
    groupNoun: "group",
    answerOf: (row) => {
      const answer = book.answers.get(row.old_url);
      return answer ? answerBadge(row, answer) : null;
    },
    choicesOf: choicesForMove,
    question: moveWording,
    fields: successorField,
    evidence: moveEvidence,
    ending,
    onward: h("a.button", { href: "#apply" }, "Download"),
    start,
    onMove: (url) => {
      if (address.view === "review") remember({ url });
      drawMigrationFrame();
    },
  });
}

function moveReviewView() {
  const { questions, rows, run } = migration;
  const waiting = rows.filter((row) => row.waits_for).length;
  const left = run.to_review - questions.length - waiting;
  const ending = () => [
    h("p.alert.good", h("b", `Every question ${left ? "in this report " : ""}has an answer.`)),
    overridesHandover(),
  ];
  return [
    h("h1", "Review"),
    h(
      "p.lead",
      "Where dupcrawl is not sure where a page went, it writes no new redirect and asks. ",
      waiting > 0 && `The answers also settle the rows of ${counted(waiting, "old URL")} that led to these pages. `,
      left > 0 && `The next report asks about the other ${number(left)}.`,
    ),
    questions.length
      ? moveQueue(questions, ending, address.get("url"))
      : h("section.card", emptyNote("No row needs a review. To change a row, find it among the old URLs.")),
  ];
}

/** Any row can be changed, also one that is sure. */
function oneMoveView() {
  const row = migration.rowOf(address.get("url") ?? "");
  if (!row) return notFound("This URL is not in the report.");
  const ending = () => [h("p.alert.good", h("b", "Your answer is noted.")), overridesHandover()];
  return [backLinkOfMove(), h("h1", "Change a row"), moveQueue([row], ending, row.old_url)];
}
