"""Finds a site's sitemaps and records what they list."""
