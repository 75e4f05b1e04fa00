"""Reads sitemaps in every format that search engines take."""
