"""What is said when a configuration file does not fit the site that is audited."""

from pathlib import Path


def not_applied(file: Path, site: str, keys: str) -> str:
    return (
        f"{file} is for {site}, and this run may reach another address, so it does not take these from the file: "
        f"{keys}. Give them on the command line if they are right here too."
    )


def unclear_key(name: str, key: str) -> str:
    return f"{name} is not saved as UTF-8, so the letters in {key} cannot be told. Save it as UTF-8."
