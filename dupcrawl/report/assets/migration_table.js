// The overview of a migration, and the table of all its old URLs.

const MOVES_IN_THE_OVERVIEW = 8;

/** @type {Record<string, [string, string]>} */
const MOVE_OUTCOMES = {
  kept: ["Kept", "good"],
  moved: ["Moved", "info"],
  merged: ["Merged", "accent"],
  gone: ["Gone", "bad"],
  unknown: ["Unknown", "plain"],
};

/** @type {Record<string, [string, (row: Move) => boolean]>} */
const MOVE_STATES = {
  review: ["To review", (row) => row.confidence === "review"],
  waiting: ["No redirect until reviewed", lacksRedirect],
  redirected: ["Gets a redirect", (row) => row.deployed_to != null],
  lost: ["Lost", isLost],
  decided: ["Decided", (row) => row.is_decided],
  faulty: ["To fix", needsFixing],
};

/** @param {Move} row */
function changeLink(row) {
  const isAsked = row.confidence === "review";
  let lead = row;
  while (lead.waits_for && migration.rowOf(lead.waits_for)) lead = migration.rowOf(lead.waits_for) ?? row;
  const href = addressOf(isAsked && !lead.waits_for ? "review" : "row", { url: lead.old_url });
  const label = isAsked ? "Review" : "Change";
  return h("a.button.small", { href, "aria-label": `${label} ${oldPath(row.old_url)}` }, label);
}

/** @param {Move} row */
function moveState(row) {
  const answer = migration.book.answers.get(row.old_url);
  if (answer) return badge([`Your answer: ${answerBadge(row, answer)[0].toLowerCase()}`, "accent"]);
  if (row.confidence === "review") return badge([lacksRedirect(row) ? "No redirect yet" : "To review", "warn"]);
  return row.is_decided ? "Decided" : "Sure";
}

/** @type {() => object[]} */
const moveColumns = once(() => {
  const { rows, targets } = migration;
  const titleOf = (/** @type {Move} */ row) => row.new_url && targets().get(row.new_url);
  /** @param {string} key @param {string} label @param {string} kind @param {Record<string, (row: Move) => unknown>} parts */
  const column = (key, label, kind, parts) => ({ key, label, kind, ...parts });
  return [
    column("old", "Old URL", "main", {
      value: (row) => row.old_url,
      text: (row) => `${urlText(row.old_url)} ${row.title ?? ""}`,
      cell: (row) => titled(outsideLink(row.old_url, oldPath(row.old_url)), row.title),
    }),
    column("new", "New URL", "main", {
      value: (row) => row.new_url,
      text: (row) => `${urlText(row.new_url)} ${titleOf(row) ?? ""}`,
      cell: (row) =>
        row.new_url && titled(h("span.points", outsideLink(row.new_url, newPath(row.new_url))), titleOf(row)),
    }),
    column("outcome", "Outcome", "mark", {
      value: (row) => row.outcome,
      cell: (row) => badge(MOVE_OUTCOMES[row.outcome]),
    }),
    numberColumn("score", "Score", (/** @type {Move} */ row) => row.score || null, likeness),
    rows.some((row) => row.clicks != null) && numberColumn("clicks", "Clicks", (/** @type {Move} */ row) => row.clicks),
    column("confidence", "Confidence", "", { value: (row) => row.confidence, cell: moveState }),
    rows.some((row) => row.redirect) &&
      column("redirect", "Verified", "", {
        value: (row) => row.redirect,
        cell: (row) => row.redirect && badge([capitalised(row.redirect), needsFixing(row) ? "bad" : "good"]),
      }),
    column("note", "Note", "text", { value: (row) => row.note }),
    column("change", "Change", "action", { cell: changeLink }),
  ].filter(Boolean);
});

/** A part of the rows gets a name that says so. @param {() => Move[]} shownRows */
function movesDownload(shownRows) {
  const onclick = () => {
    const [rows, total] = [shownRows(), migration.run.old_urls];
    downloadCsv(
      rows.length < total ? `moves-${rows.length}-of-${total}` : "moves",
      ownFields(...migration.columns),
      rows,
    );
  };
  return h("button.button", { onclick }, "Download CSV");
}

function movesView() {
  const chips = h("div.filters");
  const facets = [
    facetByTests("state", MOVE_STATES),
    ...["outcome", "was", "redirect"].map((name) => facetByKey(name, (/** @type {any} */ row) => row[name])),
  ];
  const drawChips = (/** @type {Record<string, Map<string, number>>} */ counts) => {
    const states = Object.entries(MOVE_STATES).filter(
      ([name]) => counts.state.get(name) || address.get("state") === name,
    );
    fill(
      chips,
      states.length > 0 &&
        chipRow("Show", ...states.map(([name, [label]]) => chip("state", name, label, counts, null))),
      presentChips("Outcome", "outcome", capitalised, counts, null),
      presentChips("It was", "was", capitalised, counts, null),
      presentChips("Verified", "redirect", capitalised, counts, null),
    );
  };
  const parts = { rows: migration.rows, columns: moveColumns(), noun: "old URL", download: movesDownload };
  return [
    h("h1", "Old URLs"),
    h("p.lead", "Where each URL of the old site went. The score says how alike the two texts are."),
    chips,
    listing(/** @type {any} */ ({ ...parts, filters: filtersOf(facets, drawChips) })),
  ];
}

/** @param {Move} row */
function moveLine(row) {
  const moves = row.new_url && row.new_url !== row.source && !(needsFixing(row) && row.confidence === "review");
  const about = [row.title && h("bdi", row.title), row.clicks && counted(row.clicks, "click"), row.note].filter(
    Boolean,
  );
  return h(
    "li",
    h(
      "div",
      h(
        "p",
        needsFixing(row) && [badge([row.redirect, "bad"]), " "],
        outsideLink(row.old_url, oldPath(row.old_url)),
        moves ? [" → ", outsideLink(row.new_url, newPath(row.new_url ?? ""))] : null,
      ),
      h("p.faint", ...about.map((part, place) => [place > 0 && " · ", part])),
    ),
    changeLink(row),
  );
}

/** @param {string} state @param {string} title @param {string} explanation */
function moveSection(state, title, explanation) {
  const rows = migration.rows.filter(MOVE_STATES[state][1]);
  const isWhole = migration.rows.length === migration.run.old_urls;
  const all = h("a.fold", { href: addressOf("urls", { state }) }, `Show all ${number(rows.length)}`);
  return (
    rows.length > 0 &&
    card(
      `${title}: ${isWhole ? "" : "at least "}${number(rows.length)}`,
      h("p.explained", explanation),
      h("ul.quoted", rows.slice(0, MOVES_IN_THE_OVERVIEW).map(moveLine)),
      rows.length > MOVES_IN_THE_OVERVIEW && all,
    )
  );
}

function migrationOverview() {
  const { questions, book } = migration;
  const open = questions.filter((row) => !book.answers.has(row.old_url)).length;
  return [
    migrationVerdict,
    open > 0 && h("p", h("a.button.primary", { href: "#review" }, `Answer ${counted(open, "question")}`)),
    moveSection("faulty", "Old URLs that need fixing", "The server does not answer these as it should."),
    moveSection(
      "waiting",
      "No redirect until they are reviewed",
      "These pages seem to have moved, but dupcrawl is not sure. The files to deploy do not redirect them yet.",
    ),
    moveSection("lost", "Lost", "Nothing on the new site succeeds these pages, so they get no redirect."),
  ];
}
