"""A stored crawl in; clusters, findings and changes out. A crawl, `analyze` and `merge` all end here."""
