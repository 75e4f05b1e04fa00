import argparse
from concurrent.futures import ThreadPoolExecutor

from dupcrawl.audit.opening import checked_options
from dupcrawl.config.commands import DistributeOptions
from dupcrawl.config.credentials import SECRETS, with_secrets_from_environment
from dupcrawl.config.options import Options, parse_as
from dupcrawl.crawl.command import AuditCommand
from dupcrawl.crawl.distributed.order import most_sharers, settings_for_jobs
from dupcrawl.crawl.distributed.scrapyd import Scrapyd, Unreachable, Unusable
from dupcrawl.crawl.distributed.shards import Terms
from dupcrawl.messages import shards as say
from dupcrawl.model.errors import AuditError
from dupcrawl.spiders.coordinator import CoordinatorSpider


class Command(AuditCommand):
    verb = "distribute"

    def syntax(self) -> str:
        return 'URL -a scrapyd="ADDRESS..." [-a NAME=VALUE ...] [-O FILE]'

    def short_desc(self) -> str:
        return say.DISTRIBUTE

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        arguments = opts.spargs | ({"url": " ".join(args)} if args else {})
        try:
            addresses = parse_as(DistributeOptions, {"scrapyd": arguments.pop("scrapyd", None)}).scrapyd
            _check_fit(checked_options(arguments))
            servers, notes = _usable(list(map(Scrapyd, addresses)))
        except (AuditError, KeyboardInterrupt) as error:
            self.refuse(error)
            return
        # An empty value keeps a job from using the secrets in its server's environment, which are another site's.
        given = with_secrets_from_environment(arguments)
        secrets = {name: given.get(name, "") for name in SECRETS}
        terms = Terms(secrets, settings_for_jobs(self.settings), min(len(servers), most_sharers(self.settings)))
        self.crawl(CoordinatorSpider, arguments, arguments, servers, terms, notes)


def _check_fit(options: Options) -> None:
    if options.shard:
        raise AuditError(say.SHARD_GIVEN)
    if options.build_folder:
        raise AuditError(say.FOLDER_GIVEN)


def _usable(servers: list[Scrapyd]) -> tuple[list[Scrapyd], list[str]]:
    """Also returns a note on each server that does not work. A server that is only silent may still join later."""
    if not servers:
        raise AuditError(say.NO_SERVERS)
    with ThreadPoolExecutor() as threads:
        errors = [asked.exception() for asked in [threads.submit(server.check) for server in servers]]
    usable, problems = [], []
    for server, error in zip(servers, errors, strict=True):
        if error is None or isinstance(error, Unreachable):
            usable.append(server)
        elif not isinstance(error, Unusable):
            raise error
        if error:
            problems.append(f"{server.address}: {error}")
    if all(errors):
        raise AuditError(say.no_usable_server("; ".join(problems)))
    return usable, [say.unusable_at_start(problem) for problem in problems]
