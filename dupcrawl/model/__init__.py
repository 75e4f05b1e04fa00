"""Records, options and URL rules that every other part shares."""
