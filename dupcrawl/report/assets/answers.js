// A reader's answers. They outlast a reload and can be undone, and each report has its own.

const ANSWERS_KEY = "dupcrawl-answers";
const STEPS_TO_UNDO = 100;
const REPORTS_REMEMBERED = 5;

/**
 * @template Answer
 * @typedef {object} SavedAnswers
 * @property {string} name
 * @property {number} time
 * @property {[string, Answer][]} answers
 * @property {{about: string | null, before: [string, Answer | null][]}[]} steps
 * @property {boolean} isDownloaded
 */

/**
 * Where storage is forbidden or full, the tab's history still outlasts a reload, and no other site can read it.
 * @type {SavedAnswers<any> | undefined}
 */
let answersInTab = history.state?.answers;

function keepAnswersInTab() {
  if (!answersInTab || history.state?.answers?.time === answersInTab.time) return;
  try {
    history.replaceState({ ...history.state, answers: answersInTab }, "");
  } catch {
    // Safari refuses changes that come too quickly. The next one makes up for it.
  }
}

// Each of these may lead to another entry of the history, which gets the answers once its view is drawn.
for (const type of ["hashchange", "click", "keyup"]) addEventListener(type, () => setTimeout(keepAnswersInTab));

/**
 * Answers by a key, such as a URL. An answer is anything that JSON can hold.
 * @template Answer
 */
class AnswerBook {
  /** @type {Map<string, Answer>} */
  answers = new Map();
  /** @type {SavedAnswers<Answer>["steps"]} */
  #steps = [];
  /** @type {Map<string, Answer | null>} */
  #before = new Map();
  #site;
  #name;
  /** When the answers last changed. It rises with every step, so it also tells a cache that it is stale. */
  time = 0;
  isDownloaded = false;
  /** Whether the browser keeps the answers when the tab is closed. */
  isLasting = true;

  /**
   * @param {string} site Names the kind of report and the site.
   * @param {string} report Tells this report from the site's others.
   * @param {() => void} redraw Is called when another tab has changed the answers.
   */
  constructor(site, report, redraw) {
    this.#site = `${ANSWERS_KEY} ${JSON.stringify(site)} `;
    this.#name = this.#site + report;
    this.#read();
    addEventListener("storage", ({ key }) => key === this.#name && this.#read() && redraw());
  }

  get canUndo() {
    return this.#steps.length > 0;
  }

  /**
   * Makes all that `change` sets one step, which `undo` takes back.
   * @param {string | null} about The key of the question to return to then.
   * @param {() => void} change
   */
  step(about, change) {
    change();
    if (!this.#before.size) return;
    this.#steps = [...this.#steps, { about, before: [...this.#before] }].slice(-STEPS_TO_UNDO);
    this.#before.clear();
    this.#save(false);
  }

  /**
   * Only for use within `step`.
   * @param {string} key
   * @param {Answer | null} answer
   */
  set(key, answer) {
    const was = this.answers.get(key) ?? null;
    if (JSON.stringify(was) === JSON.stringify(answer)) return;
    if (!this.#before.has(key)) this.#before.set(key, was);
    this.#put(key, answer);
  }

  /** Returns the step that was taken back, if there was one. */
  undo() {
    const step = this.#steps.pop();
    if (!step) return null;
    for (const [key, answer] of step.before) this.#put(key, answer);
    this.#save(false);
    return step;
  }

  noteDownload() {
    this.#save(true);
  }

  /** The answers in the site's last other report, unless they were downloaded. A new audit must not lose them. */
  leftBehind() {
    const [last] = this.#others();
    return last && !last.isDownloaded && last.time > this.time ? last.answers : [];
  }

  /** @param {string} key @param {Answer | null} answer */
  #put(key, answer) {
    if (answer == null) this.answers.delete(key);
    else this.answers.set(key, answer);
  }

  /** @returns {SavedAnswers<Answer> | null} */
  #stored(/** @type {string} */ name) {
    return withStorage((/** @type {Storage} */ storage) => JSON.parse(storage.getItem(name) ?? "null"));
  }

  /** The newest comes first. */
  #others() {
    /** @type {string[]} */
    const names = withStorage(Object.keys) ?? [];
    const others = names.filter((name) => name.startsWith(this.#site) && name !== this.#name);
    return others.flatMap((name) => this.#stored(name) ?? []).sort((one, other) => other.time - one.time);
  }

  /** Returns whether newer answers were found. */
  #read() {
    const [stored, inTab] = [this.#stored(this.#name), answersInTab];
    const saved = inTab?.name === this.#name && inTab.time > (stored?.time ?? 0) ? inTab : stored;
    if (!(saved && saved.time > this.time && Array.isArray(saved.answers) && Array.isArray(saved.steps))) return false;
    this.answers = new Map(saved.answers);
    this.#steps = saved.steps;
    Object.assign(this, { time: saved.time, isDownloaded: saved.isDownloaded, isLasting: saved === stored });
    return true;
  }

  /** @returns {SavedAnswers<Answer>} */
  #saved() {
    const { time, isDownloaded } = this;
    return { name: this.#name, time, answers: [...this.answers], steps: this.#steps, isDownloaded };
  }

  /** @param {boolean} isDownloaded */
  #save(isDownloaded) {
    const isFirst = this.time === 0;
    Object.assign(this, { time: Math.max(Date.now(), this.time + 1), isDownloaded });
    const saved = this.#saved();
    const store = (/** @type {Storage} */ storage) => {
      const old = isFirst ? this.#others().slice(REPORTS_REMEMBERED) : [];
      for (const { name } of old) storage.removeItem(name);
      storage.setItem(this.#name, JSON.stringify(saved));
      return true;
    };
    this.isLasting = Boolean(withStorage(store));
    answersInTab = this.isLasting ? undefined : saved;
    keepAnswersInTab();
  }
}
