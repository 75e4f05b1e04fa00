"""Decides what each duplicate is to its keeper, what to do with it, and which cause is behind it."""
