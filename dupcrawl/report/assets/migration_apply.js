// Hands a migration over: the overrides with their command, the redirects, and the command that verifies them.

/** A comparison reads one overrides file, so that file holds the earlier decisions too. */
function overridesToDownload() {
  const overrides = new Map(migration.inForce);
  for (const [url, { action, target, reason }] of migration.book.answers) {
    const isHeld = action === "hold";
    const fingerprint = (isHeld && migration.rowOf(url)?.fingerprint) || null;
    const confidence = isHeld ? "review" : "confirmed";
    if (action === "forget") overrides.delete(url);
    else overrides.set(url, { old_url: url, new_url: target, confidence, fingerprint, note: reason });
  }
  return [...overrides.values()].sort((one, other) => (one.old_url < other.old_url ? -1 : 1));
}

/** They have the columns of moves.csv. */
function overrideCells() {
  return overridesToDownload().map((override) => {
    const { clicks, was } = migration.rowOf(override.old_url) ?? {};
    /** @type {Record<string, unknown>} */
    const row = { clicks, was, ...override };
    return migration.columns.map((name) => row[name]);
  });
}

/** @param {[string, MoveAnswer]} entry */
function refusalOfAnswer([url, { action, target }]) {
  const row = migration.rowOf(url);
  return row && action === "decide" ? refusalOfTarget(row, target) : null;
}

function overridesHandover() {
  const { book, columns, run, inForce } = migration;
  // Removing one answer can bring back a redirect that another answer cannot stand with.
  const refused = [...book.answers].find(refusalOfAnswer);
  if (refused) {
    const advice = h("a", { href: addressOf("row", { url: refused[0] }) }, "Change it to download your answers.");
    const problem = h("b", `The answer for ${oldPath(refused[0])} cannot be applied. `);
    return h("p.alert.bad", problem, refusalOfAnswer(refused), " ", advice);
  }
  const earlier = [...inForce.keys()].filter((url) => !book.answers.has(url)).length;
  const effect = [
    "It writes the redirects and this report again, and does not change the site.",
    earlier > 0 && `The file also holds the ${counted(earlier, "decision")} from before, so it replaces the last one.`,
    run.incomplete_addresses.length > 0 &&
      `First add the login or the query of ${run.incomplete_addresses.join(" and ")}, which this report leaves out.`,
  ];
  return handoverCard({
    book,
    stem: `overrides-${new URL(run.old_site).hostname}`,
    columns,
    rows: overrideCells(),
    command: (path) => `${run.command} --overrides ${path}`,
    effect: effect.filter(Boolean).join(" "),
  });
}

/** @param {string} label @param {string} key @param {() => void} change */
function redrawingButton(label, key, change) {
  const onclick = () => {
    change();
    redrawMigration();
  };
  return h("button.button.small", { onclick, "data-key": key }, label);
}

function moveAnswerList() {
  const { book, inForce, rowOf } = migration;
  /** @param {MoveOverride} override @returns {MoveAnswer} */
  const asAnswer = ({ confidence, new_url: target, note: reason }) => ({
    reason,
    action: confidence === "review" ? "hold" : "decide",
    target,
  });
  const earlier = [...inForce.values()].filter((one) => !book.answers.has(one.old_url));
  const rows = [
    ...[...book.answers].map(([url, answer]) => ({ url, answer, isNew: true })),
    ...earlier.map((one) => ({ url: one.old_url, answer: asAnswer(one), isNew: false })),
  ];
  /** @type {Record<string, string | ((row: typeof rows[0]) => unknown)>[]} */
  const columns = [
    {
      key: "old",
      label: "Old URL",
      kind: "main",
      value: (row) => row.url,
      cell: (row) => h("span.url", oldPath(row.url)),
    },
    { label: "Answer", kind: "mark", cell: ({ url, answer }) => badge(answerBadge(rowOf(url), answer)) },
    {
      key: "new",
      label: "New URL",
      kind: "main",
      value: ({ answer }) => answer.target,
      cell: ({ answer }) => answer.target && h("span.url", newPath(answer.target)),
    },
    { key: "state", label: "State", value: ({ isNew }) => (isNew ? "Not applied yet" : "In force") },
    { key: "reason", label: "Reason", kind: "text", value: ({ answer }) => answer.reason || null },
    {
      label: "Change",
      kind: "action",
      cell: ({ url, isNew }) =>
        redrawingButton(isNew ? "Remove" : "Take back", `change ${url}`, () =>
          book.step(null, () => book.set(url, isNew ? null : { action: "forget", target: null })),
        ),
    },
  ];
  const undo = () => (book.canUndo ? redrawingButton("Undo the last change", "undo", () => book.undo()) : h("span"));
  if (!rows.length) return h("section.card", h("div.empty", "You have given no answers in this report.", undo()));
  const onclick = () => downloadCsv("overrides", fieldsByPlace(migration.columns), overrideCells());
  // With new answers, the file comes with its command.
  const download = () =>
    h("span", undo(), " ", !book.answers.size && h("button.button.small", { onclick }, "Download the overrides"));
  return listing(/** @type {any} */ ({ rows, columns, noun: "answer", perPage: 10, download }));
}

/** The download is redirects.csv or nothing: a part of it, once deployed, would drop the other redirects. */
function redirectsOffer() {
  const { rows, run, book, redirectColumns } = migration;
  const redirects = rows
    .filter((row) => row.deployed_to)
    .map((row) => [row.old_url, row.deployed_to, row.redirect_status]);
  if (!run.has_new_files)
    return h(
      "p",
      "This run only verified, and left redirects.csv in the comparison's folder as it was. Use that file.",
    );
  if (redirects.length < run.redirects)
    return h(
      "p",
      `This report cannot hold all ${counted(run.redirects, "redirect")}. Use redirects.csv in its folder.`,
    );
  const answers = book.answers.size;
  const onclick = () =>
    downloadCsv(answers ? "redirects-before-answers" : "redirects", fieldsByPlace(redirectColumns), redirects);
  const label = `Download ${counted(redirects.length, "redirect")}${answers ? " from before your answers" : ""}`;
  const lacking = rows.filter(lacksRedirect).length;
  const which = h("a", { href: addressOf("urls", { state: "waiting" }) }, counted(lacking, "moved page"));
  return [
    answers > 0 &&
      h("p.alert.warn", h("b", "Apply your answers first. "), "The report that you then get has their redirects."),
    h("p", "This is redirects.csv. ", lacking > 0 && ["It has no redirect for the ", which, " under review."]),
    h("p", h("button.button", { onclick, "data-key": "redirects" }, label)),
  ];
}

function moveApplyView() {
  const { book, run } = migration;
  return [
    h("h1", "Apply and deploy"),
    book.answers.size > 0 && overridesHandover(),
    moveAnswerList(),
    card("Deploy the redirects", h("div.prose", redirectsOffer())),
    card(
      "Verify them",
      h(
        "div.prose",
        h("p", "Once they are deployed, this command requests each old URL and checks where it leads."),
        commandToPaste(run.verifying_command),
      ),
    ),
  ];
}

/** Verifying or comparing again makes a new report, which must not lose the answers in the last one. */
function movesLeftBehindAlert() {
  const { book, rowOf } = migration;
  const fitting = book.leftBehind().filter((entry) => rowOf(entry[0]) && !refusalOfAnswer(entry));
  const take = () => {
    for (const entry of fitting) if (!book.answers.has(entry[0]) && !refusalOfAnswer(entry)) book.set(...entry);
  };
  const text = `You gave ${counted(fitting.length, "answer")} in another report of this site, and downloaded none. `;
  const button = redrawingButton("Use them here", "take", () => book.step(null, take));
  return fitting.length > 0 && h("p.alert.info", h("b", text), button);
}
