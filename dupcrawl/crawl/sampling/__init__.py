"""Stops following the views of a list, and the empty dates of a calendar, once a sample has shown what they are."""
