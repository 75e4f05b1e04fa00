"""Reads users' CSV and text files."""
