// Downloads. The rules are those of report/cells.py: a spreadsheet shows each cell as it is, and never runs it.

const STARTS_A_FORMULA = /^(?:[\t\r\n]|[\s\x1c-\x1f\x85]*[=+\-@＝＋－＠])/;
const EXCEL_CELL = 32000;

function csvCell(value) {
  if (typeof value !== "string") return String(value ?? "");
  let text = value.length > EXCEL_CELL ? `${value.slice(0, EXCEL_CELL)} […]` : value;
  if (STARTS_A_FORMULA.test(text)) text = `'${text}`;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** `fields` maps each heading to a function of the row. */
function downloadCsv(name, fields, rows) {
  const getters = Object.values(fields);
  const lines = [Object.keys(fields).join(), ...rows.map((row) => getters.map((get) => csvCell(get(row))).join())];
  // Without the byte order mark, Excel reads UTF-8 as the local code page.
  const href = URL.createObjectURL(new Blob(["\ufeff", lines.join("\r\n"), "\r\n"], { type: "text/csv" }));
  h("a", { href, download: `${name}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

const ownFields = (...names) => Object.fromEntries(names.map((name) => [name, (row) => row[name]]));

function downloadButton(name, fields, currentRows) {
  const note = h("span.count", { role: "status" });
  const onclick = async () => {
    const rows = currentRows();
    const all = Object.entries(typeof fields === "function" ? await fields() : fields);
    const empty = all.filter(([, get]) => !get).map(([heading]) => heading);
    downloadCsv(name, Object.fromEntries(all.map(([heading, get]) => [heading, get ?? (() => null)])), rows);
    if (!empty.length) return;
    button.before(fill(note, `This large report has no values for ${empty.join(", ")}. The audit's CSV files have them.`));
  };
  const button = h("button.button", { onclick }, "Download CSV");
  return button;
}
