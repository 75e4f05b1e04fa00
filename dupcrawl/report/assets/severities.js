// Counts by severity. A code or a cause may have findings of several, and its worst does not speak for all of them.

/** @typedef {{code: string, severity: keyof typeof SEVERITIES, count: number}} CodeCount */

/**
 * For each code, its counts with the worst first. They are of the whole audit, without the accepted findings.
 * @returns {CodeCount[][]}
 */
function countsByCode() {
  /** @type {CodeCount[]} */
  const counts = [...audit.totals.not_accepted];
  counts.sort((one, other) => severityRank(one) - severityRank(other) || other.count - one.count);
  return [...grouped(counts, (/** @type {CodeCount} */ one) => one.code).values()];
}

/**
 * Gives "2 errors" and "41 warnings" for a cause that has both, and else the name of its one severity.
 * @param {{severity: keyof typeof SEVERITIES, by_severity: number[] | null}} cause
 */
function causeSeverities({ severity, by_severity: counts }) {
  if (!counts) return [SEVERITIES[severity]];
  const labels = Object.entries(SEVERITIES).map(([name, [, tone]], place) => [counted(counts[place], name), tone]);
  return labels.filter((_, place) => counts[place] > 0);
}

/** @param {{severity: keyof typeof SEVERITIES}[]} findings */
function severityDots(findings) {
  const present = new Set(findings.map(({ severity }) => SEVERITIES[severity]));
  const inOrder = Object.values(SEVERITIES).filter((label) => present.has(label));
  return inOrder.map(([name, tone]) => h(`i.dot.${tone}`, { role: "img", "aria-label": `${name}s`, title: `${name}s` }));
}

/**
 * Of a cause that the plan leaves, only the worst severity is known.
 * @param {{severity: string, findings: number}} cause
 * @returns {[string, string]}
 */
function worstOf({ severity, findings }) {
  const [name, tone] = named(SEVERITIES, severity);
  return [findings > 1 && severity !== "notice" ? `Worst: ${severity}` : name, tone];
}
