"""Runs the checks."""

from dupcrawl.checks import CHECKS
from dupcrawl.checks.fetching import NOT_THE_PAGE
from dupcrawl.model.facts import Facts
from dupcrawl.model.options import Options
from dupcrawl.model.tables import FindingRow, Severity, finding_id


def active_codes(options: Options) -> list[str]:
    return [code for code, check in CHECKS.items() if code not in options.ignore and check.applies(options)]


def run_checks(facts: Facts) -> list[FindingRow]:
    """At most one finding for a code and a URL; the worst first, then by code and URL."""
    only_code = {url: code for url, page in facts.pages.items() if (code := NOT_THE_PAGE.get(page.signals.outcome))}
    findings = []
    for code in active_codes(facts.options):
        check, seen = CHECKS[code], set()
        for url, detail, related_url, fix in check.find(facts):
            # What is wrong with the whole site is not about the start URL's own response.
            if url in seen or (only_code.get(url, code) != code and not code.startswith("site_")):
                continue
            seen.add(url)
            severity = check.severity or (Severity.ERROR if facts.strongest[url].is_copy else Severity.WARNING)
            cluster = facts.cluster_of.get(url)
            findings.append(
                FindingRow(
                    id=finding_id(code, url),
                    code=code,
                    severity=severity.value,
                    url=url,
                    related_url=related_url,
                    cluster=cluster.id if cluster else None,
                    detail=detail,
                    fix=fix or check.fix,
                )
            )
    order = {severity.value: place for place, severity in enumerate(Severity)}
    findings.sort(key=lambda finding: (order[finding.severity], finding.code, finding.url))
    return findings
