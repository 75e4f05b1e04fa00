// A table that can be searched, sorted, paged and downloaded. Only one page of rows is ever in the document.

/**
 * A column is {key, label, value, cell, kind}: `value` sorts, `cell` draws, and `kind` is a class for its cells.
 * `textOf` gives what the search looks in, and `pick` is called for a click anywhere in a row.
 */
function listing({ rows, columns, noun, textOf, csv, pick, isPicked = () => false, perPage = 50 }) {
  const count = h("span.count", { role: "status" });
  const body = h("div");
  const searched = once(() => rows.map((row) => textOf(row).toLowerCase()));
  let current = rows;

  function select() {
    const terms = (address.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (_, place) => terms.every((term) => searched()[place].includes(term));
    current = terms.length ? rows.filter(matches) : rows;
    const { column, descending } = sorting();
    if (column) current = sorted(current, column.value, descending);
  }

  function sorting() {
    const sort = address.get("sort") ?? "";
    return { column: columns.find(({ key }) => key === sort.replace(/^-/, "")), descending: sort.startsWith("-") };
  }

  function change(changes) {
    remember({ from: null, ...changes });
    if (!("from" in changes)) select();
    const scrolled = body.firstChild.scrollLeft;
    keepingFocus(draw);
    body.firstChild.scrollLeft = scrolled;
    if ("from" in changes && body.getBoundingClientRect().top < 0) body.parentElement.scrollIntoView();
  }

  function heading(column) {
    const { key, label, kind = "", value } = column;
    if (!value) return h(`th.${kind}`, { scope: "col" }, label);
    const now = sorting();
    const isSorted = now.column === column;
    const descending = isSorted ? !now.descending : kind === "number";
    const onclick = () => change({ sort: descending ? `-${key}` : key });
    const order = isSorted ? (now.descending ? "descending" : "ascending") : null;
    const button = h("button", { onclick, "data-key": `sort ${key}` }, label);
    return h(`th.${kind}`, { scope: "col", "aria-sort": order }, button);
  }

  function line(row) {
    const onclick = (event) => {
      if (pick && !event.target.closest("a, button") && getSelection().isCollapsed) pick(row);
    };
    const cells = columns.map(({ kind = "", value, cell }) => h(`td.${kind}`, (cell ?? value)(row) ?? nothing()));
    return h(`tr.${pick ? "pickable" : ""}.${isPicked(row) ? "picked" : ""}`, { onclick }, cells);
  }

  function pager(from) {
    const step = (label, to) => {
      const isPossible = to >= 0 && to < current.length;
      const onclick = () => isPossible && change({ from: to });
      return h("button.button", { onclick, "aria-disabled": !isPossible, "data-key": label }, label);
    };
    const last = Math.min(from + perPage, current.length);
    const range = `${number(from + 1)}–${number(last)} of ${number(current.length)}`;
    return h("div.pager", h("span", range), step("Previous", from - perPage), step("Next", from + perPage));
  }

  function draw() {
    const wanted = Math.min(Number(address.get("from")) || 0, current.length - 1);
    const from = Math.max(0, Math.floor(wanted / perPage) * perPage);
    const total = counted(rows.length, noun);
    count.textContent = current.length === rows.length ? total : `${number(current.length)} of ${total}`;
    if (!current.length) return fill(body, emptyNote(`No ${noun} matches.`));
    const lines = current.slice(from, from + perPage).map(line);
    const table = h("table", h("thead", h("tr", columns.map(heading))), h("tbody", lines));
    return fill(body, h("div.scroller", table), current.length > perPage && pager(from));
  }

  const search = h("input", {
    type: "search",
    placeholder: `Search ${noun}s`,
    "aria-label": `Search ${noun}s`,
    value: address.get("q"),
    oninput: () => change({ q: search.value }),
  });
  select();
  draw();
  return h(
    "section.card.listing",
    h(
      "div.toolbar",
      search,
      count,
      downloadButton(...csv, () => current),
    ),
    body,
  );
}

/** Rows without a value come last in either direction. */
function sorted(rows, valueOf, descending) {
  const keyed = rows.map((row) => {
    const value = valueOf(row);
    return { row, key: typeof value === "string" ? value.toLowerCase() : value };
  });
  const direction = descending ? -1 : 1;
  const known = keyed.filter(({ key }) => key != null);
  known.sort((one, other) => (one.key < other.key ? -direction : one.key > other.key ? direction : 0));
  return [...known, ...keyed.filter(({ key }) => key == null)].map(({ row }) => row);
}

function numberColumn(key, label, value, format = number) {
  return { key, label, kind: "number", value, cell: (row) => (value(row) == null ? null : format(value(row))) };
}

const scoreColumn = (key, label, value) => numberColumn(key, label, value, meter);
