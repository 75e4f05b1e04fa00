"""Compares an audit with the run before it."""
