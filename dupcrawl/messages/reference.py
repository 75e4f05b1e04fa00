"""The text of docs/checks.md that belongs to no single check."""

INTRODUCTION = """# Checks

<!-- Generated from dupcrawl/messages/checks/ by `make docs`. -->

A finding has a code, a URL, the evidence in `detail` and a `fix`. A URL gets each code at most once, and
`-a ignore=code,code` turns codes off. `dupcrawl rule CODE` prints a code's entry from this page.

- **error/warning** is an error on a page that has an exact or same-content copy which is not handled, and
  otherwise a warning.
- In an example, a line such as `# /tea` says which URL the lines below it belong to. "After" may leave out
  what does not change.
- The fix is the usual one. A finding may have a fix that [suits its kind of page](advice.md). Duplicates that are
  already handled raise nothing.
- A check about a target's status or content is silent when the target was not read.
- Duplicates cause no penalty, a canonical is only a hint, and Google publishes no similarity threshold. Use the
  threshold to set priorities, and treat the keeper as a suggestion.

[How pages are compared](matching.md) explains members and handled clusters.
The [causes of duplicates](#causes-of-duplicates) and the [hints](#hints) follow the codes.
"""

ABOUT_KINDS = """\
## Causes of duplicates

A cause's `kind` is a code from above, or one of these. `dupcrawl rule KIND` explains either.

| Kind | What it means | Why it matters |
|---|---|---|"""

ABOUT_HINTS = """\
## Hints

Clients read causes, details and fixes, so those never name a setting. The terminal summary prints these hints for the
person who runs the audit, and only for the codes that were raised.

| Code | Only if the detail says | Hint |
|---|---|---|"""
