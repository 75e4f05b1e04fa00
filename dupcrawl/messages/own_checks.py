"""Errors about the checks that users write themselves."""

DEFAULT_FIX = "See the evidence of each finding."


def bad_code(source: str, code: str) -> str:
    return f"{source} has the check {code}. A check's name may have only lower-case letters, digits and underscores."


def code_taken(source: str, code: str) -> str:
    return f"{source} has the check {code}, and that code is taken. Begin your check's name with my_."


def entry_point(name: str, value: str) -> str:
    return f"The entry point {name} ({value})"


def module(name: str) -> str:
    return f"The module {name}"


def no_file(name: str) -> str:
    return f"Bad value for checks: there is no file {name}."


def file(name: str) -> str:
    return f"The file {name}"


def cannot_load(source: str, problem: str) -> str:
    return f"{source} in checks cannot be loaded: {problem}."


def no_check(source: str) -> str:
    return f"{source} holds no function with @dupcrawl.check."


def check_failed(code: str, url: str, problem: str) -> str:
    return f"the check {code} failed on {url}: {problem}"


def wrong_result(type_name: str) -> str:
    return f"it returned {type_name}, but a string or None was expected"
