// The word diff. Words are those of model/words.py, so the marks agree with the similarity.

const UNSPACED_SCRIPTS =
  "Han Hiragana Katakana Bopomofo Yi Thai Lao Khmer Myanmar Tibetan " +
  "Tai_Le New_Tai_Lue Tai_Tham Tai_Viet Javanese Balinese";
const UNSPACED = `(?=[\\p{L}\\p{Nl}])[${UNSPACED_SCRIPTS.replace(/(\w+) ?/g, "\\p{Script=$1}")}ー]`;
const INVISIBLE = "[\\xad\\u200c-\\u200f\\u2060\\ufeff\\ufe0e\\ufe0f]";
const SPACED = `(?!${UNSPACED})[\\p{L}\\p{N}]`;
const RUN = `${SPACED}(?:${SPACED}|\\p{M}|${INVISIBLE})*`;
const WORD = new RegExp(`${UNSPACED}\\p{M}*|${RUN}(?:['’‐‑-]${RUN})*`, "gu");
const INVISIBLES = new RegExp(INVISIBLE, "gu");
/** The search takes memory in the square of the number of words that differ. */
const MOST_EDITS = 6000;

function normalised(word) {
  const plain = word.replace(INVISIBLES, "").replaceAll("’", "'").replace(/[‐‑]/g, "-");
  // Upper case first, so that ß and ss come out the same.
  return plain.normalize("NFKC").toUpperCase().toLowerCase();
}

function locatedWords(text) {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    key: normalised(word),
    start: index,
    end: index + word.length,
  }));
}

/** The places [ours, theirs] of a longest common subsequence, by Myers's method; null when too much differs. */
function commonWords(ours, theirs) {
  // rounds[edits][added] is how far into `ours` one gets with that many edits, of which so many add a word.
  const rounds = [];
  const comesByAdding = (edits, added) =>
    added === edits || (added > 0 && rounds[edits - 1][added - 1] > rounds[edits - 1][added]);
  const startOf = (edits, added) => {
    if (edits === 0) return 0;
    return comesByAdding(edits, added) ? rounds[edits - 1][added - 1] : rounds[edits - 1][added] + 1;
  };
  const wayBack = (edits, added) => {
    const common = [];
    for (; edits >= 0; edits--) {
      const shift = 2 * added - edits;
      for (let here = rounds[edits][added] - 1; here >= startOf(edits, added); here--)
        common.push([here, here + shift]);
      if (comesByAdding(edits, added)) added--;
    }
    return common.reverse();
  };
  for (let edits = 0; edits <= MOST_EDITS; edits++) {
    rounds.push(new Int32Array(edits + 1));
    for (let added = 0; added <= edits; added++) {
      const shift = 2 * added - edits;
      let here = startOf(edits, added);
      while (here < ours.length && ours[here] === theirs[here + shift]) here++;
      rounds[edits][added] = here;
      if (here >= ours.length && here + shift >= theirs.length) return wayBack(edits, added);
    }
  }
  return null;
}

/**
 * Rows for a side-by-side view, or null. A row has two sides, and a side is a list of {text, changed}.
 * A row ends where both texts begin a new block, so that the sides stay level.
 */
function diffRows(...texts) {
  const words = texts.map(locatedWords);
  const common = commonWords(...words.map((side) => side.map(({ key }) => key)));
  if (!common) return null;
  const rows = [[[], []]];
  const written = [0, 0];
  const write = (side, end, changed) => {
    const [parts, text] = [rows.at(-1)[side], texts[side].slice(written[side], end)];
    if (parts.at(-1)?.changed === changed) parts.at(-1).text += text;
    else if (text) parts.push({ text, changed });
    written[side] = end;
  };
  const endRowIfLevel = (places) => {
    const breaks = places.map((place, side) => {
      const found = texts[side].slice(written[side], words[side][place]?.start).indexOf("\n");
      return found < 0 ? null : written[side] + found + 1;
    });
    const isBlank = (side) => rows.at(-1)[side].length === 0;
    if (breaks.every((end) => end == null) || breaks.some((end, side) => end == null && !isBlank(side))) return;
    breaks.forEach((end, side) => end != null && write(side, end, false));
    rows.push([[], []]);
  };
  let next = [0, 0];
  for (const places of [...common, words.map((side) => side.length)]) {
    if (places.some((place, side) => place > next[side])) {
      endRowIfLevel(next);
      places.forEach((place, side) => {
        if (place === next[side]) return;
        write(side, words[side][next[side]].start, false);
        write(side, words[side][place - 1].end, true);
      });
    }
    endRowIfLevel(places);
    places.forEach((place, side) => write(side, words[side][place]?.end ?? texts[side].length, false));
    next = places.map((place) => place + 1);
  }
  return { rows, onlyIn: words.map((side) => side.length - common.length) };
}
