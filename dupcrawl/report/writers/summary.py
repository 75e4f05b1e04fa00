"""summary.json."""

import json
from dataclasses import asdict
from functools import partial

from dupcrawl.report.result import Result
from dupcrawl.report.staging import Staging
from dupcrawl.report.writer import Writer


def _write(staging: Staging, result: Result) -> None:
    with staging.open("summary.json") as file:
        print(json.dumps(asdict(result.summary), indent=2), file=file)


WRITER = Writer(("summary.json",), lambda _, staging: partial(_write, staging))
