// Gives a download the columns of the file that has the same rows, in the same order.

const loadFileColumns = once(() => embedded("file-columns"));

/**
 * For `downloadButton`. `fields` are those that the views have. The others are read only when they are asked for, and
 * are found by a row's `row`. A column that a large report had no room for stays empty.
 * @param {string} table
 * @param {Record<string, (row: any) => unknown>} fields
 * @param {string[]} [added] These are not in the file, and go last.
 */
function fileFields(table, fields, added = []) {
  return async () => {
    const { names, spare = {} } = (await loadFileColumns())[table];
    const getter = (/** @type {string} */ name) => {
      const column = spare[name];
      if (column) return (/** @type {{row: number}} */ { row }) => column.values[column.picks[row]];
      return fields[name] ?? (name === "table" ? () => table : null);
    };
    return Object.fromEntries([...names, ...added].map((name) => [name, getter(name)]));
  };
}
