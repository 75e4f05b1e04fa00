"""The SQLite store of an audit folder. All SQL is here."""
