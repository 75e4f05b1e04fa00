"""Reads an HTML page: its declarations, its main text and its links."""
