"""What the Scrapy components share during a crawl."""
