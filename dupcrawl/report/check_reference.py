"""Writes docs/checks.md from the checks: `python -m dupcrawl.report.check_reference > docs/checks.md`."""

from dupcrawl.checks import TOPICS
from dupcrawl.messages import reference as say


def checks_page() -> str:
    lines = [say.INTRODUCTION]
    for topic in TOPICS:
        lines += [f"## {topic.title}", "", "| Code | Severity | Raised on | Usual fix |", "|---|---|---|---|"]
        for check in topic.checks:
            fix = check.fix.replace("<", "&lt;")
            lines.append(f"| `{check.code}` | {check.severity or 'error/warning'} | {check.raised_on} | {fix} |")
        lines.append("")
    lines.append(say.ABOUT_HINTS)
    for check in (check for topic in TOPICS for check in topic.checks):
        if check.hint:
            lines.append(f"| `{check.code}` | | {check.hint} |")
        lines += [f"| `{check.code}` | {words} | {hint} |" for words, hint in check.hints_by_evidence.items()]
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    print(checks_page(), end="")
