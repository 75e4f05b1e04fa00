"""Facts about how the site is built: kinds of page, links, redirects, canonicals and sitemaps."""
