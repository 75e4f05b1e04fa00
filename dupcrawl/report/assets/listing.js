// A table that can be searched, sorted, paged and downloaded. Only one page of rows is ever in the document.

/**
 * A column is {key, label, value, text, cell, kind}: `value` sorts, `cell` draws, and `kind` is a class for its cells.
 * `text` is all that the cell shows, for the search, where that is not `value`. `hiddenText` is searched as well.
 * `pick` is called for a click anywhere in a row. `urlsOf` gives a row's own URLs, where they are not its `url`.
 * `onFound` gets the rows that the search and the filters leave, before they are drawn.
 */
function listing({ rows, columns, noun, filters, hiddenText, csv, download, pick, isPicked = () => false, perPage = 50, ...more }) {
  const { urlsOf = (row) => [row.url], onFound } = more;
  const reach = h("p.reach");
  const count = h("span.count", { role: "status" });
  const body = h("div");
  const filtered = filters?.passing(rows) ?? rows;
  let [found, current] = [filtered, filtered];

  function find() {
    const query = address.get("q") ?? "";
    const mentioning = foundRows(query, rows, columns, hiddenText);
    const place = placeIn(query);
    const own = place ? rowsAt(place, mentioning, urlsOf) : mentioning;
    const matching = address.get("anywhere") ? mentioning : own;
    const countOf = (some) => (filters?.passing(some) ?? some).length;
    const others = own.length < mentioning.length ? countOf(mentioning) - countOf(own) : 0;
    fill(reach, others > 0 && reachSwitch(place, others));
    filters?.recount(matching);
    found = matching === rows ? filtered : (filters?.passing(matching) ?? matching);
    onFound?.(found);
  }

  function reachSwitch(place, others) {
    const isWide = address.get("anywhere") != null;
    const onclick = () => keepingFocus(() => change({ anywhere: isWide ? null : "1", q: address.get("q") }));
    const words = isWide
      ? `This includes ${counted(others, noun)} with ${place} only in another column. `
      : `These have ${place} in their own URL. It is in another column of ${counted(others, `more ${noun}`)}. `;
    return [words, h("button", { onclick, "data-key": "reach" }, isWide ? "Leave those out" : "Show those too")];
  }

  function sort() {
    const { column, descending } = sorting();
    current = column ? sorted(found, column.value, descending) : found;
  }

  function sorting() {
    const order = address.get("sort") ?? "";
    return { column: columns.find(({ key }) => key === order.replace(/^-/, "")), descending: order.startsWith("-") };
  }

  function change(changes) {
    remember({ from: null, ...changes });
    if ("q" in changes) find();
    if (!("from" in changes)) sort();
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
    return h(`tr.${pick ? "pickable" : ""}.${isPicked(row) ? "picked" : ""}`, { onclick }, tableCells(columns, row));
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
    const total = counted(filtered.length, noun);
    count.textContent = current.length === filtered.length ? total : `${number(current.length)} of ${total}`;
    if (!current.length) return fill(body, emptyNote(`No ${noun} matches.`));
    const lines = current.slice(from, from + perPage).map(line);
    const table = h("table", h("thead", h("tr", columns.map(heading))), h("tbody", lines));
    return fill(body, h("div.scroller", table), current.length > perPage && pager(from));
  }

  const search = h("input", {
    type: "search",
    placeholder: `Search ${noun}s`,
    "aria-label": `Search ${noun}s`,
    "data-key": "search",
    value: address.get("q"),
    oninput: () => change({ q: search.value }),
  });
  find();
  sort();
  draw();
  return h(
    "section.card.listing",
    h(
      "div.toolbar",
      search,
      count,
      download?.(() => current) ?? downloadButton(...csv, () => current),
    ),
    reach,
    body,
  );
}

/** A narrow screen has no room for columns. There each cell shows its own label, and an empty one is left out. */
function tableCells(columns, row) {
  return columns.map(({ label, kind = "", value, cell }) => {
    const content = (cell ?? value)(row);
    return h(`td.${kind}.${content == null ? "blank" : ""}`, { "data-label": label }, content ?? nothing());
  });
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
  const text = (row) => (value(row) == null ? null : format(value(row)));
  return { key, label, kind: "number", value, text, cell: text };
}

function scoreColumn(key, label, value) {
  return { ...numberColumn(key, label, value, likeness), cell: (row) => meter(value(row)) };
}
