// Hands the answers over: as one file, with the command that applies it.

/** @param {string} command */
function commandToPaste(command) {
  const code = h("code", command);
  const copy = async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(command);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected: now copy it";
    }
  };
  const button = h("button.button.small", { onclick: copy, "aria-live": "polite" }, "Copy");
  return h("div.to-paste", code, button);
}

/**
 * A browser saves a second answers.csv as "answers (1).csv", and the command would then apply the first one. So other
 * rows get another name. It holds nothing that a shell would read as more than a name.
 * @param {string} stem
 * @param {unknown[][]} rows
 */
function nameByContent(stem, rows) {
  const text = JSON.stringify(rows);
  let hash = 0x811c9dc5;
  for (let place = 0; place < text.length; place++) hash = Math.imul(hash ^ text.charCodeAt(place), 0x01000193);
  return `${stem.replace(/[^a-z0-9.]+/gi, "-").slice(0, 60)}-${(hash >>> 0).toString(36)}`;
}

/** For `downloadCsv`, where each row is a list of cells. @param {string[]} columns */
function fieldsByPlace(columns) {
  return Object.fromEntries(columns.map((name, place) => [name, (/** @type {unknown[]} */ row) => row[place]]));
}

/**
 * @param {object} parts
 * @param {AnswerBook<any>} parts.book
 * @param {string} parts.stem The file's name begins with this.
 * @param {string[]} parts.columns
 * @param {unknown[][]} parts.rows
 * @param {(path: string) => string} parts.command The path needs no quotes.
 * @param {string} parts.effect What the command does.
 */
function handoverCard({ book, stem, columns, rows, command, effect }) {
  const name = nameByContent(stem, rows);
  const state = h("span", { role: "status" });
  const showState = () =>
    fill(state, badge(book.isDownloaded ? ["Downloaded", "good"] : ["Not downloaded yet", "warn"]));
  const onclick = () => {
    downloadCsv(name, fieldsByPlace(columns), rows);
    book.noteDownload();
    showState();
  };
  showState();
  const button = h(
    "button.button.primary",
    { onclick, "data-key": "download" },
    `Download ${counted(rows.length, "answer")}`,
  );
  return card(
    "Apply your answers",
    h(
      "ol.handover",
      h("li", h("p", "Your answers are only in this browser so far. Save them as a file."), h("p", button, state)),
      h(
        "li",
        h("p", `Run this command where dupcrawl was run, or send the file to the person who ran it. ${effect}`),
        commandToPaste(command(`~/Downloads/${name}.csv`)),
      ),
    ),
  );
}

/** @param {AnswerBook<any>} book */
function storageWarning(book) {
  const warning = "This browser does not store your answers. ";
  return !book.isLasting && h("p.alert.warn", h("b", warning), "Download them before you close the tab.");
}
