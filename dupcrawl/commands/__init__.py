"""Scrapy takes each command class in this package for a command, so their base is in crawl/command.py."""

# On import it searches all loaded modules for each frame of the stack. Later on, that takes a tenth of a short audit.
import scrapy.core.downloader.contextfactory  # noqa: F401
