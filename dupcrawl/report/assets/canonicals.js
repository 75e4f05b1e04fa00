// What is wrong with a page's canonical. A problem is named by the code of its finding.

const isOwnCanonicalCode = (code) =>
  code.includes("canonical") && code !== "links_to_non_canonical" && code !== "site_canonicalised";

/** The signals count too, since a code can be ignored, and a fault of the whole site has only one finding. */
const PROBLEMS_BY_SIGNAL = Object.entries({
  site_canonicalised: (page) => page.names_site_wide_host,
  canonical_conflict: (page) => page.canonical_state === "conflicting",
  canonical_invalid: (page) => page.canonical_state === "invalid",
});

const problemsByPage = once(() => {
  const problems = audit.pages.map(() => null);
  const add = (page, code) => {
    const codes = (problems[page.row] ??= []);
    if (!codes.includes(code)) codes.push(code);
  };
  for (const { code, url } of audit.findings) {
    const page = isOwnCanonicalCode(code) && audit.pageOf(url);
    if (page) add(page, code);
  }
  for (const page of audit.pages) {
    for (const [code, test] of PROBLEMS_BY_SIGNAL) if (test(page)) add(page, code);
    const isExplained = () =>
      problems[page.row]?.some((code) => code === "canonical_chain" || code === "canonical_loop");
    if (page.has_bad_target && !isExplained()) add(page, "canonical_not_indexable");
  }
  return problems;
});

const hasCanonicalProblem = (page) => problemsByPage()[page.row] != null;
const canonicalProblems = (page) => problemsByPage()[page.row] ?? [];
const problemName = (code) => (code === "site_canonicalised" ? "Canonicals point to another host" : codeName(code));
const problemsText = (page) => canonicalProblems(page).map(problemName).join(" ");
const problemsCell = (page) => canonicalProblems(page).map((code) => h("p", problemName(code)));

const PROBLEM_COLUMN = { key: "problem", label: "Problem", kind: "words", value: problemsText, cell: problemsCell };

const PROBLEM_FACET = {
  parameter: "problem",
  testFor: (code) => code && ((page) => canonicalProblems(page).includes(code)),
  tally: (pages) => tallied(pages.flatMap(canonicalProblems), (code) => code),
};

function canonicalCell(page) {
  if (page.canonical_state === "other") return h("span.points", urlLink(page.canonical));
  return page.canonical_state && dotted(CANONICAL_STATES[page.canonical_state]);
}

function canonicalText(page) {
  return page.canonical_state === "other" ? urlText(page.canonical) : CANONICAL_STATES[page.canonical_state]?.[0];
}
