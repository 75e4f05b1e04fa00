"""Scrapy takes each command class in this package for a command, so their base is in crawl/command.py."""
