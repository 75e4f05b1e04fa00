"""Facts about the pages' words: languages, repeated passages, titles and the template."""
