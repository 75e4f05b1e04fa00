"""Decides which URLs the next wave of a crawl requests."""
