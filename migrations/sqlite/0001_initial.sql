-- Times are RFC 3339 text in UTC and flags are 0 or 1, so that one SQL text serves both databases.

CREATE TABLE scrapers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    ident TEXT NOT NULL,
    url_expression TEXT,
    status TEXT NOT NULL,
    run_settings TEXT NOT NULL,
    revision BIGINT NOT NULL,
    version BIGINT,
    -- What the newest version is called. It stays taken while the draft has another ident.
    published_ident TEXT,
    has_changes BIGINT NOT NULL,
    updated_at TEXT NOT NULL,
    removed_at TEXT
);
CREATE UNIQUE INDEX scrapers_name ON scrapers (name) WHERE removed_at IS NULL;
CREATE UNIQUE INDEX scrapers_ident ON scrapers (ident) WHERE removed_at IS NULL;
CREATE UNIQUE INDEX scrapers_published_ident ON scrapers (published_ident) WHERE removed_at IS NULL;

CREATE TABLE scraper_actions (
    id BIGINT NOT NULL PRIMARY KEY,
    id_scraper BIGINT NOT NULL REFERENCES scrapers (id),
    id_parent BIGINT,
    order_index BIGINT NOT NULL,
    action TEXT NOT NULL,
    selector_type TEXT NOT NULL,
    selector TEXT,
    data_key TEXT,
    data_type TEXT,
    data_attribute TEXT,
    data_regexp TEXT,
    modifiers TEXT,
    is_required BIGINT NOT NULL,
    condition_type TEXT,
    condition_value BIGINT,
    input TEXT,
    repeat BIGINT,
    container_name TEXT,
    note TEXT,
    UNIQUE (id_scraper, id),
    FOREIGN KEY (id_scraper, id_parent) REFERENCES scraper_actions (id_scraper, id) DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX scraper_actions_parent ON scraper_actions (id_scraper, id_parent);

-- Action ids come from here, so that a removed action's id is never given out again.
CREATE TABLE next_action_id (id BIGINT NOT NULL);
INSERT INTO next_action_id VALUES (1);

CREATE TABLE scraper_versions (
    id_scraper BIGINT NOT NULL REFERENCES scrapers (id),
    version BIGINT NOT NULL,
    -- The scraper file.
    document TEXT NOT NULL,
    author TEXT NOT NULL,
    note TEXT NOT NULL,
    published_at TEXT NOT NULL,
    PRIMARY KEY (id_scraper, version)
);

CREATE TABLE samples (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    id_scraper BIGINT NOT NULL REFERENCES scrapers (id),
    name TEXT NOT NULL,
    url TEXT NOT NULL,
    bytes BIGINT NOT NULL,
    page_key TEXT NOT NULL,
    -- The pinned result, as JSON.
    expected TEXT,
    created_at TEXT NOT NULL
);
CREATE INDEX samples_scraper ON samples (id_scraper);

CREATE TABLE users (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    role TEXT NOT NULL,
    status TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    -- Sessions carry it. Raising it ends them all.
    login_epoch BIGINT NOT NULL,
    created_at TEXT NOT NULL,
    last_login_at TEXT
);

CREATE TABLE sessions (
    id_hash TEXT NOT NULL PRIMARY KEY,
    data TEXT NOT NULL,
    -- Unix time, as is login_attempts.at.
    expires_at BIGINT NOT NULL
);

CREATE TABLE login_attempts (
    name_hash TEXT NOT NULL,
    client TEXT NOT NULL,
    at BIGINT NOT NULL
);

CREATE TABLE audit (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at TEXT NOT NULL,
    actor TEXT NOT NULL,
    operation TEXT NOT NULL,
    id_scraper BIGINT REFERENCES scrapers (id),
    detail TEXT NOT NULL
);
CREATE INDEX audit_scraper ON audit (id_scraper);

CREATE TABLE settings (
    name TEXT NOT NULL PRIMARY KEY,
    value TEXT NOT NULL
);
