class AuditError(Exception):
    """There can be no verdict. The message names the cause and is shown to the user as it is."""
