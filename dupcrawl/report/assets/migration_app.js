// Starts the report of a migration, and shows what the address names.

/** Each view, and the tab that it belongs to. @type {Record<string, [() => unknown, string]>} */
const MIGRATION_VIEWS = {
  overview: [migrationOverview, "overview"],
  review: [moveReviewView, "review"],
  urls: [movesView, "urls"],
  row: [oneMoveView, "urls"],
  apply: [moveApplyView, "apply"],
};

/** The list that a row was opened from, with its search and its filters. */
let listOfTheMove = "#urls";

const backLinkOfMove = () => h("a.back", { href: listOfTheMove }, "Back to the list");

function drawMigrationFrame() {
  const { run, rows, questions, book } = migration;
  const [, current] = named(MIGRATION_VIEWS, address.view) ?? MIGRATION_VIEWS.overview;
  const open = questions.filter((row) => !book.answers.has(row.old_url)).length;
  /** @param {string} name @param {unknown[]} label */
  const tab = (name, ...label) =>
    h("a", { href: `#${name}`, "aria-current": name === current ? "page" : null, "data-key": `tab ${name}` }, label);
  const tabs = [
    tab("overview", "Overview"),
    tab("review", "Review", open > 0 && badge([number(open), "warn"])),
    tab("urls", "Old URLs", h("small", number(run.old_urls))),
    tab("apply", "Apply", book.answers.size > 0 && badge([number(book.answers.size), "accent"])),
  ];
  const part = h("b", `This report lists ${number(rows.length)} of ${counted(run.old_urls, "old URL")}. `);
  const alerts = [
    rows.length < run.old_urls && h("p.alert.info", part, "All are in moves.csv."),
    storageWarning(book),
    movesLeftBehindAlert(),
  ];
  keepingFocus(() => [fill(byId("tabs"), tabs), fill(byId("alerts"), alerts)]);
}

function redrawMigration() {
  const [draw] = named(MIGRATION_VIEWS, address.view) ?? MIGRATION_VIEWS.overview;
  drawMigrationFrame();
  keepingFocus(() => fill(byId("view"), draw()));
  if (shown.view && document.activeElement === document.body) byId("view")?.focus({ preventScroll: true });
}

function showMigration() {
  const isOtherView = shown.view !== address.view;
  if (isOtherView && address.view === "row") listOfTheMove = shown.hash ?? listOfTheMove;
  notePlace();
  redrawMigration();
  const hash = addressWith({});
  if (isOtherView) takePlace(shown.view === "row" || history.state ? places.get(hash) : undefined);
  // An entry with a state is one that the reader has seen, and so returns to.
  history.replaceState({ ...history.state }, "");
  Object.assign(shown, { view: address.view, hash, address: hash });
}

const migrationVerdict = byId("verdict");
restoreTheme();
/** @type {Awaited<ReturnType<typeof loadMigration>>} */
let migration;
// The filters draw through `go` in address.js, which calls this name.
Object.assign(globalThis, { show: showMigration });
history.scrollRestoration = "manual";
byId("skip")?.addEventListener("click", () => byId("view")?.focus());
loadMigration(redrawMigration).then((loaded) => {
  migration = loaded;
  addEventListener("hashchange", showMigration);
  showMigration();
});
