// Filters a list by the folder of each row's own URL. The reader goes down one level at a time.

const FOLDERS_OFFERED = 12;

/** @typedef {{url: string}} RowWithUrl */

/**
 * Gives the folder directly below `parent` that holds the URL, or null.
 * @param {string} url
 * @param {string} parent
 */
function folderBelow(url, parent) {
  const end = url.startsWith(parent) ? url.indexOf("/", parent.length) : -1;
  const query = url.indexOf("?");
  return end < 0 || (query >= 0 && query < end) ? null : url.slice(0, end + 1);
}

/** The address holds a path, such as /blog/. @param {string} path */
const folderUrl = (path) => audit.origin + path;

const FOLDER_FACET = {
  parameter: "folder",
  testFor: (/** @type {string | null} */ path) => {
    const folder = path && folderUrl(path);
    return folder && ((/** @type {RowWithUrl} */ row) => row.url.startsWith(folder));
  },
  tally: (/** @type {RowWithUrl[]} */ rows) => {
    const path = address.get("folder");
    const parent = path ? folderUrl(path) : audit.folder;
    const inside = rows.filter((row) => row.url.startsWith(parent));
    const counts = tallied(inside, (/** @type {RowWithUrl} */ row) => folderBelow(row.url, parent));
    counts.delete(null);
    const largest = [...counts].sort((one, other) => other[1] - one[1]).slice(0, FOLDERS_OFFERED);
    const offered = largest.map(([url, count]) => [url.slice(audit.origin.length), count]);
    return new Map(/** @type {[string, number][]} */ (path ? [[path, inside.length], ...offered] : offered));
  },
};

/** @param {{folder: Map<string, number>}} counts */
function folderChips(counts) {
  const chips = [...counts.folder.keys()].map((path) => chip("folder", path, shortUrl(folderUrl(path)), counts, null));
  const more = chips.length >= FOLDERS_OFFERED && h("span.chip.off", "For another folder, search for its path");
  return chips.length > 0 && chipRow("Folder", chips, more);
}
