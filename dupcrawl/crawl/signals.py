"""dupcrawl's own Scrapy signals, by which its components hear of each other."""

crawl_ended = object()
"""No more pages will come, and the pipelines are about to close."""

outputs_drafted = object()
"""The audit is done and its files wait to be published. Its argument is `draft`."""

pipelines_closed = object()
"""No more rows will come. The spider closes only once this signal's handlers have finished."""

outputs_published = object()
"""The only proof of success. Its argument is `result`."""

audit_ended = object()
"""The engine has stopped and the store is closed, whatever the outcome."""
