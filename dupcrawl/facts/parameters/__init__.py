"""What URL parameters, filters in the path and calendars do, as the pages that were read show it."""
