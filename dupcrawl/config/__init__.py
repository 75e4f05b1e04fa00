"""The arguments and settings of a run, and the files that they name."""
