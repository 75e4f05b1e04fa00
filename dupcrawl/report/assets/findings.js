// The findings by code.

const SEVERITY_ORDER = Object.keys(SEVERITIES);
const severityRank = (finding) => SEVERITY_ORDER.indexOf(finding.severity);

const FINDING_FIELDS = {
  ...ownFields("code", "severity", "url", "related_url"),
  cluster: (finding) => audit.pageOf(finding.url)?.cluster?.id,
  detail: detailOf,
  ...ownFields("fix", "change"),
};

/** The worst code first, then the most frequent. Findings arrive with the worst first. */
function byCode(findings) {
  const codes = largestFirst(grouped(findings, (finding) => finding.code));
  return codes.sort(([, ours], [, theirs]) => severityRank(ours[0]) - severityRank(theirs[0]));
}

/** The evidence, with the pages that it names as links. What it quotes from the markup stays as it was written. */
function evidence(finding) {
  return detailOf(finding)
    .split(/(?<!")(https?:\/\/[^\s"<>]*[^\s"<>.,;:)])/)
    .map((part, place) => (place % 2 && audit.pageOf(part) ? urlLink(part) : part));
}

function findingsView() {
  const [severity, change] = [address.get("severity"), address.get("change")];
  const ofChange = change === "fixed" ? audit.fixed : audit.findings.filter((one) => !change || one.change === change);
  const severities = grouped(ofChange, (finding) => finding.severity);
  const findings = severity ? (severities.get(severity) ?? []) : ofChange;
  const codes = byCode(findings);
  const [code, rows] = codes.find(([name]) => name === address.get("code")) ?? [null, findings];
  const { summary } = audit;
  const changes = { new: summary.new, persisting: audit.findings.length - summary.new, fixed: summary.fixed };
  const severityChips = SEVERITY_ORDER.map((name) =>
    chip("severity", name, dotted(SEVERITIES[name]), severities.get(name)?.length ?? 0),
  );
  const changeChips = Object.entries(changes).map(([name, count]) => chip("change", name, capitalised(name), count));
  return [
    h("h1", "Findings"),
    h("div.filters", chipRow("Severity", severityChips), !summary.first_run && chipRow("Change", changeChips)),
    h("div.split", codeMenu(codes, code, findings.length), h("div.stack", findingsOfCode(code, rows))),
  ];
}

function codeMenu(codes, current, total) {
  const entry = (code, label, count) => {
    const onclick = () => go({ code, from: null });
    return h(
      "button",
      { onclick, "aria-pressed": code === current, "data-key": `code ${code}` },
      label,
      h("b", number(count)),
    );
  };
  return h(
    "nav.card.menu",
    { "aria-label": "Codes" },
    entry(null, h("span", "All findings"), total),
    codes.map(([code, rows]) => entry(code, dotted([codeName(code), SEVERITIES[rows[0].severity][1]]), rows.length)),
  );
}

function findingsOfCode(code, rows) {
  // A code's usual fix is said once. A row repeats it only where it has another.
  const usualFix = code && largestFirst(grouped(rows, (finding) => finding.fix))[0][0];
  const cell = (finding) => [
    !code && h("b", codeName(finding.code)),
    h("p", evidence(finding)),
    finding.fix !== usualFix && h("p.fix", withCode(finding.fix)),
  ];
  const marks = (finding) =>
    h("div.marks", badge(SEVERITIES[finding.severity]), CHANGES[finding.change] && badge(CHANGES[finding.change]));
  const where = ({ url }) => titled(urlLink(url), audit.pageOf(url)?.title);
  return [
    code && card([codeName(code), " ", h("code", code)], h("div.prose", h("p.fix", withCode(usualFix)))),
    listing({
      rows,
      noun: "finding",
      textOf: (finding) => `${finding.code} ${finding.url} ${readableUrl(finding.url)} ${detailOf(finding)}`,
      csv: [code ?? "findings", FINDING_FIELDS],
      columns: [
        { key: "severity", label: "Severity", value: severityRank, cell: marks },
        { key: "url", label: "URL", kind: "main", value: (finding) => finding.url, cell: where },
        { label: "Evidence", kind: "text", cell },
      ],
    }),
  ];
}
