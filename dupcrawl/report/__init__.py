"""The files of an audit folder, and the summary for the terminal."""
