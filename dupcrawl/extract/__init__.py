"""Reads sitemaps, URL lists and pages. Bytes in, records out."""
