"""The sources of report.html. They are joined as they are, with no build step."""
