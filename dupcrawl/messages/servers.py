"""Why a server cannot take a redirect, and notes on its file."""

NO_QUERIES = "it cannot match a query string, or would pass the query on to the target"
A_PATTERN = "it would treat a `*` or `:` in the URL as a pattern"
ONLY_PLAIN_QUERIES = "it can match only a query of plain names and values"
PATH_NOT_ALLOWED = "it does not allow a rule for that path"
A_VARIABLE = "it would treat the `$` or `:` in the target as a variable"
ROW_TOO_LONG = "a row may have only 5,000 characters"
UNPUBLISH_AT_SHOPIFY = "Shopify redirects only from a URL that has no page, so unpublish the pages in plan/shopify.csv."


def line_too_long(limit: int) -> str:
    return f"a line may have only {limit:,} characters"
