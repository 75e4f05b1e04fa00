"""The check of a person's decisions."""

from collections.abc import Iterator

from dupcrawl.checks.check import About, Hit, Topic
from dupcrawl.checks.wording import why_not_indexable
from dupcrawl.facts.answers import Answers, Obstacle
from dupcrawl.facts.site import Site
from dupcrawl.facts.structure.redirect_list import page_at
from dupcrawl.messages.checks import answers as say
from dupcrawl.model.answers import Choice
from dupcrawl.model.page import Page
from dupcrawl.model.tables import Severity

TOPIC = Topic(say.TITLE)


@TOPIC.check(About.PAGE, Severity.WARNING, say.DECISION_OUTDATED, even_if_handled=True)
def decision_outdated(page: Page, site: Site, answers: Answers) -> Iterator[Hit]:
    answer = answers.outdated.get(page.url)
    if answer is None:
        return
    target = answer.target or page.url
    kept = page_at(site, target)
    why = why_not_indexable(kept) if kept else say.IS_NOT_FOUND
    if answer.row.action is Choice.KEEP:
        yield Hit(page.url, say.kept_page_fails(why))
    # A page that is gone or redirects no longer needs a decision, and the list of redirects has its own checks.
    elif page.status != 200:
        return
    elif answer.obstacle is Obstacle.TARGET_FAILS:
        yield Hit(page.url, say.target_fails(target, why), target)
    else:
        yield Hit(
            page.url, say.leads_back(target) if answer.obstacle is Obstacle.LOOP else say.other_text(target), target
        )
