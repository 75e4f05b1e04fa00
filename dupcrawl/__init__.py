"""dupcrawl audits a site for duplicate content. docs/interface.md says what is public."""

__version__ = "0.1.0"
