// The rows of a migration, and what a reader's answers make of them. migration/page_data.py writes the data.

/**
 * A row of moves.csv, with what else model/moves.py knows of it.
 * @typedef {object} Move
 * @property {string} old_url
 * @property {string | null} new_url
 * @property {string} outcome
 * @property {number} score
 * @property {string} confidence
 * @property {string | null} redirect
 * @property {number | null} clicks
 * @property {string | null} note
 * @property {string | null} runners_up
 * @property {string} was
 * @property {string | null} fingerprint
 * @property {string | null} title
 * @property {string} source Where a visitor of the old URL arrives on the new site.
 * @property {string | null} deployed_to
 * @property {string} redirect_status
 * @property {string | null} doubt
 * @property {string | null} waits_for
 * @property {number[] | null} runner_scores
 * @property {boolean} is_decided
 * @property {boolean} is_taken
 */

/**
 * @typedef {object} MoveAnswer
 * @property {"decide" | "hold" | "forget"} action
 * @property {string | null} target A decision without one says that the URL is gone.
 * @property {string} [reason]
 */

/** @typedef {Pick<Move, "old_url" | "new_url" | "confidence" | "fingerprint"> & {note?: string}} MoveOverride */

/** @param {() => void} redraw Is called when another tab has changed the answers. */
async function loadMigration(redraw) {
  const [run, data] = await Promise.all([embedded("run"), embedded("moves")]);
  /** @type {Move[]} */
  const rows = rowsOf(data.rows, data.urls);
  /** @type {MoveOverride[]} */
  const inForce = data.in_force;
  /** @type {() => Map<string, Move>} */
  const byUrl = once(() => new Map(rows.map((row) => [row.old_url, row])));
  /** @type {() => Map<string, Move>} */
  const bySource = once(() => new Map(rows.map((row) => [row.source, row])));
  /** The titles of the new site's URLs. @type {() => Map<string, string | null>} */
  const targets = once(
    () => new Map(rowsOf(data.targets, data.urls).map((/** @type {any} */ { url, title }) => [url, title])),
  );
  /** @type {() => Map<string, Move[]>} */
  const followers = once(() => grouped(rows, (/** @type {Move} */ row) => row.waits_for));
  const asked = rows.filter((row) => row.confidence === "review" && !row.waits_for);
  return {
    /** @type {Record<string, any>} `report_page` in migration/page.py gives its fields. */
    run,
    rows,
    /** @type {Move[]} */
    questions: [...grouped(asked, doubtOf).values()].flat(),
    inForce: new Map(inForce.map((one) => [one.old_url, one])),
    /** @type {string[]} */
    columns: data.columns,
    /** @type {string[]} */
    redirectColumns: data.redirect_columns,
    /** @type {boolean} */
    hasAllTargets: data.has_all_targets,
    /** @type {AnswerBook<MoveAnswer>} */
    book: new AnswerBook(`migration ${run.old_site}`, run.id, redraw),
    targets,
    rowOf: (/** @type {string} */ url) => byUrl().get(url),
    rowAt: (/** @type {string} */ source) => bySource().get(source),
    followersOf: (/** @type {Move} */ row) => followers().get(row.old_url) ?? [],
  };
}

/** @type {() => Promise<{old: Map<string, string | null>, new: Map<string, string | null>, longest: number}>} */
const loadMoveTexts = once(async () => {
  const texts = await embedded("texts");
  return { old: new Map(texts.old), new: new Map(texts.new), longest: texts.longest };
});

/** @param {Move} row */
const doubtOf = (row) => row.doubt ?? "";

/** @param {string} url @param {string} origin @returns {string} */
const pathOn = (url, origin) => readableUrl(url.startsWith(`${origin}/`) ? url.slice(origin.length) : url);
const oldPath = (/** @type {string} */ url) => pathOn(url, migration.run.old_site);
const newPath = (/** @type {string} */ url) => pathOn(url, migration.run.new_site);

/** Whether the new site has a page or a file at the old URL. @param {Move} row */
const isStillServed = (row) => migration.targets().has(row.source);

/** A page that seems to have moved, and whose visitors get no redirect for now. @param {Move} row */
const lacksRedirect = (row) =>
  row.confidence === "review" && row.new_url != null && row.new_url !== row.source && !row.deployed_to;

/** @param {Move} row */
const isLost = (row) => row.outcome === "gone" && row.confidence !== "review";

/** @param {Move} row */
const needsFixing = (row) => row.redirect != null && row.redirect !== "right";

/** Where the URL redirects once the answers are applied. @param {string} url */
function redirectAfterAnswers(url) {
  const row = migration.rowAt(url);
  const answer = row && migration.book.answers.get(row.old_url);
  if (!answer) return row?.deployed_to;
  return answer.action === "decide" && answer.target !== url ? answer.target : null;
}

/** Why `compare` would refuse this target, or not follow it. @param {Move} row @param {string | null} target */
function refusalOfTarget(row, target) {
  if (!target || target === row.source) return null;
  if (row.is_taken) return "The old URL now shows the successor of another old page, so it cannot be redirected.";
  const isVouchedFor = target === row.new_url && row.outcome !== "unknown";
  const mayBeLeftOut = !migration.hasAllTargets && target.startsWith(`${migration.run.new_site}/`);
  if (!(isVouchedFor || mayBeLeftOut || migration.targets().has(target)))
    return `The audit of the new site found no page at ${newPath(target)}.`;
  const way = new Set([target]);
  for (const url of way) way.add(redirectAfterAnswers(url) ?? url);
  return way.has(row.source) ? `${newPath(target)} redirects to this URL, so the redirects would form a loop.` : null;
}

/** A path or a URL in any spelling, as the new site has it. @param {string} typed */
function newUrlFor(typed) {
  const { new_site: origin, old_site: before } = migration.run;
  const spellings = [typed, `${new URL(origin).protocol}//${typed}`, typed.replace(before, () => origin)];
  const urls = spellings.filter((one) => URL.canParse(one, origin)).map((one) => new URL(one, origin).href);
  const plain = urls.map((url) => url.split("#")[0]);
  const forms = [
    typed,
    origin + typed,
    ...plain,
    ...plain.map((url) => (url.endsWith("/") ? url.slice(0, -1) : `${url}/`)),
  ];
  return forms.find((url) => migration.targets().has(url)) ?? plain[0] ?? typed;
}

/** @param {Move | undefined} row @param {MoveAnswer} answer @returns {[string, string]} */
function answerBadge(row, { action, target }) {
  if (action !== "decide") return action === "hold" ? ["Held back", "warn"] : ["Taken back", "plain"];
  if (!target) return ["Gone", "bad"];
  return target === row?.source ? ["Stays", "good"] : ["Redirect", "info"];
}
