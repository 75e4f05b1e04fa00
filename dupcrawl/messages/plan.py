"""What is said about the plan."""

from dupcrawl.messages.phrases import counted
from dupcrawl.model.plan import Plan


def contents(plan: Plan) -> str:
    counts = {"redirect": len(plan.redirects), "canonical": len(plan.canonicals)}
    parts = [counted(count, noun) for noun, count in counts.items() if count]
    if plan.sitemap and (plan.sitemap.dropped or plan.sitemap.added):
        dropped, added = map(len, plan.sitemap)
        parts.append(f"a sitemap with {counted(dropped, 'URL')} dropped and {added:,} added")
    if plan.questions:
        parts.append(f"{counted(len(plan.questions), 'question')} in plan/review.csv")
    return ", ".join(parts) or "no redirect and no canonical"
