// Which answers are possible. `dupcrawl decide` refuses a whole file for one loop or one target that does not work.

/**
 * @typedef {object} ReviewAnswer A row of the file. Its key in the book is its `url`.
 * @property {string} action
 * @property {string} [target]
 * @property {string} [reason]
 * @property {string} [cluster] With `keep`, the id of the page's cluster.
 * @property {string} [follows] The page whose `keep` brought this move with it.
 */

/** @type {() => AnswerBook<ReviewAnswer>} */
const answerBook = once(() => new AnswerBook(`audit ${audit.summary.site}`, audit.review.id, () => redrawAnswers()));

const isMove = (/** @type {string | null} */ action) => action === "redirect" || action === "canonical";

/** The reader's answers on top of the decisions that are in force. */
class ReviewRules {
  #review;
  #book = answerBook();
  #targets = { time: -1, urls: new Set() };

  /** @param {Review} review */
  constructor(review) {
    this.#review = review;
  }

  /** report/review.py gives the letters. @param {string} url */
  fitness(url) {
    return this.#review.pages.get(url)?.fitness ?? this.#review.fitness[audit.pageOf(url)?.row];
  }

  /** @param {string} url @returns {ReviewAnswer | undefined} */
  #fate(url) {
    const answer = this.#book.answers.get(url);
    if (answer?.action !== "forget") return answer ?? this.#review.moves.get(url);
    // A glob may take the place of the decision that is taken back.
    return this.#review.has_globs ? this.#review.moves.get(url) : undefined;
  }

  /** The pages that a move from `url` to `target` passes. It ends with `url` if it is a loop. */
  #way(/** @type {string} */ url, /** @type {string} */ target) {
    const way = new Set([target]);
    for (let step = this.#fate(target); step?.target && !way.has(url); step = this.#fate(step.target)) {
      if (step.follows === url || way.has(step.target)) break;
      way.add(step.target);
    }
    return [...way];
  }

  /** The page that stays in place of `target`, which other answers may have moved. */
  endOf(/** @type {string} */ url, /** @type {string} */ target) {
    const end = this.#way(url, target).at(-1) ?? target;
    return end !== url && this.fitness(end) === "t" ? end : target;
  }

  /** Why `decide` would refuse the answer, or null. @param {string} url @param {ReviewAnswer} answer */
  refusal(url, { action, target }) {
    if (action === "keep")
      return "tk".includes(this.fitness(url)) ? null : "A page that cannot be indexed cannot be the keeper.";
    if (action === "noindex")
      return this.#isTarget(url) ? "Another page is moved to this one, so it has to stay indexable." : null;
    if (!isMove(action)) return null;
    if (!target) return "Name its target first.";
    const [name, way] = [shortUrl(target), this.#way(url, target)];
    if (target === url) return "A page cannot be moved to itself.";
    if (way.includes(url)) return `${name} is moved to this page already, so this would be a loop.`;
    if (!this.fitness(target)) return `${name} is not a page of this report.`;
    if (this.fitness(target) !== "t") return `${name} is not an indexable page, so it cannot be a target.`;
    if (way.some((one) => this.#fate(one)?.action === "noindex")) return `${name} is to be set to noindex.`;
    const [ours, theirs] = [url, target].map((one) => one.split("*").length);
    return ours > 1 && theirs > ours ? "These URLs would be read as patterns, because of their asterisks." : null;
  }

  /** @param {string} url */
  #isTarget(url) {
    if (this.#targets.time !== this.#book.time) {
      const fates = [...this.#review.moves.keys(), ...this.#book.answers.keys()].map((one) => this.#fate(one));
      const urls = new Set(fates.filter((one) => !one?.follows).map((one) => one?.target));
      this.#targets = { time: this.#book.time, urls };
    }
    return this.#targets.urls.has(url);
  }

  /**
   * Sets an answer, and takes back those that it overrules. Only for use within a step of the book.
   * @param {string} url
   * @param {ReviewAnswer | null} answer
   */
  give(url, answer) {
    const { answers } = this.#book;
    if (answer?.action === "keep" || answers.get(url)?.action === "keep") {
      const rivals = [...answers].filter(([, one]) => answer?.cluster && one.cluster === answer.cluster);
      const ended = new Set([url, ...rivals.map(([key]) => key)]);
      for (const [key, one] of [...answers]) {
        if (ended.has(key) || ended.has(one.follows ?? "")) this.#book.set(key, null);
      }
    }
    // A character that stands for a broken one would make `decide` doubt the file's encoding.
    const reason = answer?.reason?.replace(/[\p{Cc}\p{Cs}\p{Co}\ufffd\uffff]/gu, " ").trim();
    this.#book.set(url, answer && { ...answer, reason });
  }
}
