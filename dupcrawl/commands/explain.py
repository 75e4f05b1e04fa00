import argparse
from contextlib import closing

from scrapy.commands import ScrapyCommand

from dupcrawl.audit.verdict import NO_VERDICT
from dupcrawl.config.files import configured
from dupcrawl.crawl.console import print_lines, say_problem
from dupcrawl.explain.explanation import explain
from dupcrawl.model.errors import AuditError
from dupcrawl.report.progress import progress_on_stderr


class Command(ScrapyCommand):
    requires_project = True
    requires_crawler_process = False

    def syntax(self) -> str:
        return "-a out=DIR [-a NAME=VALUE ...] URL [URL2]"

    def short_desc(self) -> str:
        return "Show the text that was compared, or why two pages are or are not duplicates"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument(
            "-a",
            dest="arguments",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="out, or an argument to try: content_css, drop_css, threshold, jaccard_threshold, min_words",
        )

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        self.exitcode = NO_VERDICT
        try:
            arguments, _ = configured("explain", _by_name(opts.arguments), looks_for_a_file=True)
            with closing(progress_on_stderr()) as progress:
                lines = explain(arguments, args, progress)
            print_lines(lines)
        except AuditError as error:
            say_problem(str(error))
        except Exception as error:
            say_problem(f"The explanation failed: {type(error).__name__}: {error}")
        else:
            self.exitcode = 0


def _by_name(arguments: list[str]) -> dict[str, str]:
    for argument in arguments:
        if "=" not in argument:
            raise AuditError(f"Give each argument as -a NAME=VALUE, not as -a {argument}.")
    return dict(argument.split("=", 1) for argument in arguments)
