-- Format 1. A change to this file needs a new FORMAT_VERSION and a migration in database.py.

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);

-- Every URL of the current run, and how far it has got.
CREATE TABLE urls (
    id INTEGER PRIMARY KEY,
    url TEXT NOT NULL UNIQUE,
    state INTEGER NOT NULL,
    found_by INTEGER NOT NULL,
    hops INTEGER NOT NULL DEFAULT 0,
    listings INTEGER NOT NULL DEFAULT 0,
    sitemap TEXT,
    alternates TEXT,
    shut_out INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX urls_by_state ON urls (state, id);

CREATE TABLE sitemaps (url TEXT PRIMARY KEY, is_whole INTEGER NOT NULL);

CREATE TABLE listing_faults (
    code TEXT NOT NULL,
    url TEXT NOT NULL,
    related_url TEXT,
    detail TEXT NOT NULL,
    PRIMARY KEY (code, url)
);

-- The last answer for each URL. It outlives the run, so that the next one can ask "changed since?".
-- Blobs come last, so a scan of the other columns does not read them. Bodies and texts are Zstandard frames.
CREATE TABLE responses (
    url TEXT PRIMARY KEY,
    status INTEGER,
    headers TEXT NOT NULL,
    failure TEXT,
    detail TEXT NOT NULL,
    size INTEGER NOT NULL,
    html_hash TEXT,
    is_rendered INTEGER NOT NULL,
    body BLOB NOT NULL,
    rendered BLOB
);

-- This table and the next are derived from responses, and made again when `recipe` is not the current one.
CREATE TABLE readings (
    url TEXT PRIMARY KEY,
    recipe TEXT NOT NULL,
    signals TEXT NOT NULL,
    all_words INTEGER NOT NULL,
    keys BLOB NOT NULL,
    words BLOB NOT NULL,
    text BLOB NOT NULL,
    links BLOB NOT NULL
);

CREATE TABLE contents (
    url TEXT PRIMARY KEY,
    hash TEXT,
    words INTEGER NOT NULL,
    text_bytes INTEGER NOT NULL,
    signature BLOB NOT NULL,
    left_out BLOB NOT NULL
);

-- The open findings of the last two finished runs, as compressed JSON in chunks.
CREATE TABLE history (run INTEGER NOT NULL, findings BLOB NOT NULL);

-- Vectors of text passages, by model and by a hash of the passage.
CREATE TABLE embeddings (model TEXT NOT NULL, passage BLOB NOT NULL, vector BLOB NOT NULL, PRIMARY KEY (model, passage));
