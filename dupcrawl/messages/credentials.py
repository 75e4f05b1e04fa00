"""What to say when a site asks for a login, or a run lacks its secrets."""

ON_ANOTHER_HOST = "credentials are needed, and none were sent to this other host"
NONE_GIVEN = "credentials are needed, and none were given"
NOT_OVER_HTTP = "credentials are needed, and those for an https site are not sent over http"
LOGIN_REFUSED = "credentials are needed, and the user name and password were not accepted"
TOKEN_REFUSED = "credentials are needed, and the token was not accepted"


def not_given_again(argument: str, nothing: str) -> str:
    return (
        f"The crawl was made with {argument}, and secrets are never stored. Give {argument} again, or go on "
        f"without by -a {argument}={nothing}"
    )


HINTS = {
    ON_ANOTHER_HOST: "`auth` and `headers` go to another host only if it is in `hosts`.",
    NONE_GIVEN: "Give `-a auth=user:password`, or a token with `-a headers=`.",
    LOGIN_REFUSED: "Check the value of `auth`.",
    TOKEN_REFUSED: "Check the value of `headers`.",
}
