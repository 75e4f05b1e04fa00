"""Scrapy settings. The DUPCRAWL_* limits have their defaults in config/limits.py. See docs/configuration.md."""

from dupcrawl import __version__

BOT_NAME = "dupcrawl"
SPIDER_MODULES = ["dupcrawl.spiders"]
COMMANDS_MODULE = "dupcrawl.commands"

USER_AGENT = f"Mozilla/5.0 (compatible; dupcrawl/{__version__}; duplicate content audit)"
ROBOTSTXT_USER_AGENT = "dupcrawl"
ROBOTSTXT_OBEY = True
# No Accept-Language: like Googlebot, dupcrawl should not be sent on to one language's pages.
DEFAULT_REQUEST_HEADERS = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}
CONCURRENT_REQUESTS_PER_DOMAIN = 8
DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_TIMEOUT = 30
DOWNLOAD_MAXSIZE = 20 * 2**20
DOWNLOAD_WARNSIZE = 0
RETRY_GIVE_UP_LOG_LEVEL = "DEBUG"

# Both listen on a port by default.
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False

# Every URL's own answer is a row, so nothing may follow, filter or drop on the spider's behalf.
REDIRECT_ENABLED = False
METAREFRESH_ENABLED = False
COOKIES_ENABLED = False
REFERER_ENABLED = False
SPIDER_MIDDLEWARES = {
    "scrapy.spidermiddlewares.depth.DepthMiddleware": None,
    "scrapy.spidermiddlewares.httperror.HttpErrorMiddleware": None,
    "scrapy.spidermiddlewares.metacopy.MetaCopyDetectionMiddleware": None,
    "scrapy.spidermiddlewares.start.StartSpiderMiddleware": None,
    "scrapy.spidermiddlewares.urllength.UrlLengthMiddleware": None,
}

# A response yields one item, and Scrapy starts this many tasks for every response.
CONCURRENT_ITEMS = 1
SCHEDULER_MEMORY_QUEUE = "scrapy.squeues.FifoMemoryQueue"
WARN_ON_GENERATOR_RETURN_VALUE = False

DOWNLOAD_HANDLERS = {
    **dict.fromkeys(("http", "https"), "dupcrawl.crawl.http.handler.Handler"),
    **dict.fromkeys(("data", "file", "ftp", "s3")),
}
TWISTED_DNS_RESOLVER = "dupcrawl.crawl.http.resolver.Resolver"

DOWNLOADER_MIDDLEWARES = {
    "scrapy.downloadermiddlewares.offsite.OffsiteMiddleware": None,
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
    "scrapy.downloadermiddlewares.retry.RetryMiddleware": None,
    "scrapy.downloadermiddlewares.httpcompression.HttpCompressionMiddleware": None,
    "dupcrawl.middlewares.gate.GateMiddleware": 100,
    "dupcrawl.middlewares.retry.PatientRetryMiddleware": 550,
    "dupcrawl.middlewares.outage.OutageMiddleware": 560,
    "dupcrawl.middlewares.compression.WholeBodyMiddleware": 590,
    "dupcrawl.middlewares.size.SizeMiddleware": 595,
}

ITEM_PROCESSOR = "dupcrawl.pipelines.processor.PagesThenRows"
ITEM_PIPELINES = {
    "dupcrawl.pipelines.text.BoilerplatePipeline": 100,
    "dupcrawl.pipelines.text.HashPipeline": 200,
    "dupcrawl.pipelines.text.MinHashPipeline": 300,
    "dupcrawl.pipelines.store.StorePipeline": 400,
    "dupcrawl.pipelines.audit.AuditPipeline": 500,
}

EXTENSIONS = {
    "scrapy.extensions.closespider.CloseSpider": None,
    "dupcrawl.extensions.close.CloseSpiderExtension": 0,
    # It comes first, so that every other extension finds the verdict in the stats when the spider closes.
    "dupcrawl.extensions.conclusion.Conclusion": -1000,
    "dupcrawl.extensions.crawl_delay.CrawlDelay": 0,
    "dupcrawl.extensions.throttle.Throttle": 0,
}

FEED_EXPORT_ENCODING = "utf-8"
FEED_EXPORTERS = {"csv": "dupcrawl.extensions.feeds.SafeCsvExporter"}
FEED_STORAGES = dict.fromkeys(("", "file"), "dupcrawl.extensions.feeds.WholeFileStorage")

STATS_CLASS = "dupcrawl.crawl.compat.Stats"
LOG_LEVEL = "INFO"
LOG_FORMATTER = "dupcrawl.extensions.log.QuietLogFormatter"
