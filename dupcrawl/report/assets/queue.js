// A queue of questions, shown one at a time. One key answers a question, or all that are open in its group.

const QUESTIONS_LISTED = 40;
const ALL_AS_SUGGESTED = "a";
const HOW_TO_ANSWER = "Compare the evidence, and pick an answer. You can undo it.";

/**
 * @typedef {object} QueueChoice
 * @property {string} key The letter that picks it. It means the same in every question, and is not a, u or y.
 * @property {string} label
 * @property {string} hint What will happen.
 * @property {(reason: string) => void} apply Sets the answer in the book.
 * @property {string | null} [refusal] Why it cannot be picked.
 * @property {boolean} [isSuggested]
 * @property {boolean} [isPicked]
 * @property {boolean} [isForOne] Whether it makes no sense for a whole group.
 */

/**
 * @template Item
 * @typedef {object} QueueParts
 * @property {Item[]} items Those of a group stand together.
 * @property {AnswerBook<any>} book
 * @property {(item: Item) => string} keyOf
 * @property {(item: Item) => string} nameOf
 * @property {(item: Item) => string} groupOf
 * @property {(item: Item) => unknown} groupName
 * @property {string} groupNoun Such as "cause".
 * @property {(item: Item) => [string, string] | null} answerOf Its label and tone, or null while it is open.
 * @property {(item: Item) => QueueChoice[]} choicesOf
 * @property {(item: Item) => unknown} question What stands above the choices.
 * @property {(item: Item, refresh: () => void) => unknown} [fields] Inputs that change the question or its choices.
 * @property {(item: Item) => unknown} evidence What stands below them.
 * @property {() => unknown} ending What is shown once every question has an answer.
 * @property {unknown} [onward] A link for the bar at the top.
 * @property {string | null} start The key of the question to begin with. Otherwise that is the first open one.
 * @property {(key: string | null) => void} onMove
 */

/** The queue that is on the screen. */
let activeQueue = /** @type {{element: HTMLElement, press: (key: string, forAll: boolean) => boolean} | null} */ (null);

/** @param {string} key */
const keyCap = (key) => h("kbd", { "aria-hidden": true }, key.toUpperCase());

/** @param {string} label @param {string} key @param {() => void} onclick */
function keyButton(label, key, onclick, isPossible = true) {
  const attributes = { onclick: () => isPossible && onclick(), "aria-disabled": !isPossible, "data-key": `key ${key}` };
  return h("button.button", attributes, label, keyCap(key));
}

/**
 * @template Item
 * @param {QueueParts<Item>} parts
 * @returns {HTMLElement}
 */
function reviewQueue(parts) {
  const { items, book, keyOf, groupOf, answerOf, choicesOf } = parts;
  const [bar, list, current] = [h("div.toolbar"), h("nav.card.waiting", { "aria-label": "Questions" }), h("div.stack")];
  const said = h("p.said", { role: "status" }, HOW_TO_ANSWER);
  const reason = h("input", {
    placeholder: "Why? (optional)",
    "aria-label": "The reason for your next answer",
    maxlength: 500,
    "data-key": "reason",
  });
  const isOpen = (/** @type {Item} */ item) => !answerOf(item);
  const placeOf = (/** @type {string | null} */ key) => items.findIndex((item) => keyOf(item) === key);
  const openBeside = (/** @type {Item} */ item) => items.filter((one) => groupOf(one) === groupOf(item) && isOpen(one));
  const focusQuestion = () => current.querySelector("[data-key=question]")?.focus({ preventScroll: true });
  /** It is -1 for the ending. */
  let place = placeOf(parts.start) < 0 ? items.findIndex(isOpen) : placeOf(parts.start);

  /** @param {number} to */
  function move(to, message = HOW_TO_ANSWER) {
    place = to;
    reason.value = "";
    said.textContent = message;
    parts.onMove(place < 0 ? null : keyOf(items[place]));
    keepingFocus(draw);
    if (!bar.contains(document.activeElement)) focusQuestion();
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
  }

  /** @param {(choice: QueueChoice) => boolean | undefined} isMeant @param {boolean} forAll */
  function answer(isMeant, forAll) {
    const item = items[place];
    const asked = forAll ? openBeside(item) : [item];
    let [given, label, refusal] = [0, "", ""];
    book.step(keyOf(item), () => {
      for (const one of asked) {
        const choice = choicesOf(one).find(isMeant);
        refusal ||= choice?.refusal ?? "";
        if (!choice || choice.refusal || (forAll && (choice.isForOne || !isOpen(one)))) continue;
        choice.apply(reason.value.trim());
        [given, label] = [given + 1, choice.label];
      }
    });
    const left = forAll ? asked.filter(isOpen).length : 0;
    const rest = left ? ` ${number(left)} cannot be answered that way. ${refusal}` : "";
    const next = items.findIndex((one, at) => at > place && isOpen(one));
    const done = forAll ? `Answered ${counted(given, "question")}.${rest}` : `${parts.nameOf(item)}: ${label}.`;
    if (given) move(next < 0 ? items.findIndex(isOpen) : next, done);
    else said.textContent = refusal || "That answer is not possible here.";
  }

  function undo() {
    const step = book.undo();
    if (!step) return;
    const message = `Took back ${counted(step.before.length, "answer")}.`;
    move(placeOf(step.about) < 0 ? items.findIndex(isOpen) : placeOf(step.about), message);
  }

  const previous = () => (place < 0 ? items.length : place) - 1;
  const hasNext = () => place >= 0 && (place < items.length - 1 || !items.some(isOpen));
  const goOn = () => move(place < items.length - 1 ? place + 1 : -1);

  /** Returns whether the key means something here. @param {string} key @param {boolean} forAll */
  function press(key, forAll) {
    if (key === "u") undo();
    else if (key === "arrowleft" && previous() >= 0) move(previous());
    else if (key === "arrowright" && hasNext()) goOn();
    else if (place < 0) return false;
    else if (key === "y" || key === ALL_AS_SUGGESTED) answer((one) => one.isSuggested, forAll || key !== "y");
    else if (choicesOf(items[place]).some((one) => one.key === key)) answer((one) => one.key === key, forAll);
    else return false;
    return true;
  }

  /** @param {QueueChoice} choice */
  function choiceButton({ key, label, hint, refusal, isSuggested, isPicked }) {
    const attributes = {
      onclick: () => press(key, false),
      "aria-pressed": Boolean(isPicked),
      "aria-disabled": Boolean(refusal),
      "aria-keyshortcuts": isSuggested ? `${key} y` : key,
      "data-key": `choice ${key}`,
    };
    const mark = isPicked ? badge(["Your answer", "good"]) : isSuggested && badge(["Suggested", "accent"]);
    const name = `button.choice.${isSuggested ? "suggested" : ""}`;
    return h(name, attributes, h("span", h("b", label), mark, keyCap(key)), h("small", refusal ?? hint));
  }

  /** @param {Item} item @param {QueueChoice[]} choices */
  function forAllOfGroup(item, choices) {
    const open = openBeside(item).length;
    const button = (/** @type {QueueChoice} */ { key, label }) =>
      h("button.button", { onclick: () => press(key, true), "aria-keyshortcuts": `Shift+${key}` }, label);
    return (
      open > 1 &&
      h(
        "div.for-all",
        h("span", `All ${number(open)} open questions of this ${parts.groupNoun}:`),
        choices.some((one) => one.isSuggested) &&
          keyButton("As suggested", ALL_AS_SUGGESTED, () => press(ALL_AS_SUGGESTED, true)),
        choices.filter((one) => !one.isForOne).map(button),
      )
    );
  }

  /** @param {Item} item */
  function questionCard(item) {
    const [wording, buttons] = [h("div.wording"), h("div.choices", { role: "group", "aria-label": "Answers" })];
    const refresh = () => {
      fill(wording, parts.question(item));
      fill(buttons, choicesOf(item).map(choiceButton));
    };
    // These keys leave a field, so that the letters answer again.
    const onkeydown = (/** @type {KeyboardEvent} */ { key, isComposing }) =>
      !isComposing && (key === "Enter" || key === "Escape") && focusQuestion();
    refresh();
    return h(
      "section.card.question",
      { tabindex: -1, "data-key": "question", "aria-label": parts.nameOf(item) },
      h("p.faint", `Question ${number(place + 1)} of ${number(items.length)} · `, parts.groupName(item)),
      wording,
      buttons,
      h(
        "div.reason",
        { onkeydown },
        parts.fields?.(item, refresh),
        reason,
        h(
          "small.keys",
          keyCap("y"),
          " takes the suggestion. ",
          h("kbd", "Shift"),
          ` answers the whole ${parts.groupNoun}.`,
        ),
      ),
      forAllOfGroup(item, choicesOf(item)),
    );
  }

  function listed() {
    const from = Math.max(0, Math.min(place - QUESTIONS_LISTED / 4, items.length - QUESTIONS_LISTED));
    const near = items.slice(from, from + QUESTIONS_LISTED);
    const line = (/** @type {Item} */ item, /** @type {number} */ at) => {
      const given = answerOf(item);
      const attributes = { onclick: () => move(from + at), "aria-current": from + at === place || null };
      return [
        (at === 0 || groupOf(item) !== groupOf(near[at - 1])) && h("h3", parts.groupName(item)),
        h("button", attributes, h("span.url", parts.nameOf(item)), given && badge(given)),
      ];
    };
    const jump = (/** @type {number} */ count, /** @type {string} */ word, /** @type {number} */ to) =>
      count > 0 && h("button.fold", { onclick: () => move(to) }, `${number(count)} ${word}`);
    const end = from + near.length;
    return [jump(from, "earlier", from - 1), near.map(line), jump(items.length - end, "more", end)];
  }

  function draw() {
    const done = items.length - items.filter(isOpen).length;
    fill(
      bar,
      h("b", `${number(done)} of ${number(items.length)} answered`),
      h("span.track.good", done > 0 && h("i", { style: { width: `${(100 * done) / items.length}%` } })),
      h(
        "span.steps",
        keyButton("Previous", "←", () => move(previous()), previous() >= 0),
        keyButton("Next", "→", goOn, hasNext()),
        keyButton("Undo", "u", undo, book.canUndo),
      ),
      parts.onward,
    );
    fill(list, listed());
    if (place < 0) fill(current, h("div.stack", { tabindex: -1, "data-key": "question" }, parts.ending()));
    else fill(current, questionCard(items[place]), parts.evidence(items[place]));
  }

  const element = h("div.queue", h("section.card.progress", bar, said), current, list);
  activeQueue = { element, press };
  draw();
  return element;
}

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
  if (!activeQueue?.element.isConnected || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  // A keyboard for another script has its Latin letters in the same places.
  const isOtherScript = /^(?!\p{Script=Latin})\p{L}$/u.test(event.key);
  const key = (isOtherScript ? event.code.replace("Key", "") : event.key).toLowerCase();
  // A key that is held down would answer questions that nobody has read.
  if (event.repeat && !key.startsWith("arrow")) return;
  if (!activeQueue.press(key, event.shiftKey)) return;
  event.preventDefault();
  // This makes room for the evidence. After a click it would move the buttons from under the pointer.
  activeQueue.element.scrollIntoView();
});
