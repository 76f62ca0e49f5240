"""The database's tables."""

# Each takes the database one version on. Add to the end; never change one that was released.
MIGRATIONS = [
    """
    CREATE TABLE room (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE tables (
        id TEXT PRIMARY KEY, over INTEGER NOT NULL, touched REAL NOT NULL,
        plan TEXT NOT NULL, state TEXT NOT NULL
    );
    CREATE INDEX tables_by_age ON tables (over, touched);
    CREATE TABLE hands (
        table_id TEXT NOT NULL REFERENCES tables, number INTEGER NOT NULL,
        pot INTEGER NOT NULL, level INTEGER, record TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    );
    CREATE INDEX hands_by_pot ON hands (table_id, pot, number);
    CREATE TABLE notes (
        table_id TEXT NOT NULL REFERENCES tables, number INTEGER NOT NULL, note TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    );
    CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, file TEXT NOT NULL);

    CREATE TABLE nights (
        table_id TEXT PRIMARY KEY REFERENCES tables, title TEXT NOT NULL,
        tournament INTEGER NOT NULL, over INTEGER NOT NULL, began REAL NOT NULL,
        hands INTEGER NOT NULL
    );
    CREATE INDEX nights_by_age ON nights (began);
    CREATE TABLE aliases (
        id INTEGER PRIMARY KEY, browser TEXT NOT NULL, name TEXT NOT NULL,
        parent INTEGER REFERENCES aliases, reason TEXT,
        UNIQUE (browser, name)
    );
    CREATE TABLE results (
        table_id TEXT NOT NULL REFERENCES tables, person INTEGER NOT NULL,
        alias INTEGER REFERENCES aliases, name TEXT NOT NULL,
        paid INTEGER NOT NULL, worth INTEGER NOT NULL, place INTEGER, placed INTEGER NOT NULL,
        hands INTEGER NOT NULL, last_hand INTEGER NOT NULL,
        PRIMARY KEY (table_id, person)
    ) WITHOUT ROWID;
    CREATE INDEX results_by_alias ON results (alias);

    CREATE TABLE seats (
        table_id TEXT NOT NULL REFERENCES tables, person INTEGER NOT NULL,
        number INTEGER NOT NULL, began INTEGER NOT NULL, ended INTEGER NOT NULL,
        PRIMARY KEY (table_id, person, number)
    ) WITHOUT ROWID;
    CREATE TABLE verdicts (
        table_id TEXT NOT NULL REFERENCES tables, person INTEGER NOT NULL,
        number INTEGER NOT NULL, verdict TEXT NOT NULL,
        PRIMARY KEY (table_id, person, number)
    );
    CREATE TABLE bests (
        table_id TEXT NOT NULL REFERENCES tables, person INTEGER NOT NULL,
        kind TEXT NOT NULL, strength INTEGER NOT NULL, best TEXT NOT NULL,
        PRIMARY KEY (table_id, person, kind)
    );
    CREATE TABLE showdowns (
        table_id TEXT NOT NULL REFERENCES tables, person INTEGER NOT NULL,
        rival INTEGER NOT NULL, won INTEGER NOT NULL, lost INTEGER NOT NULL,
        PRIMARY KEY (table_id, person, rival)
    ) WITHOUT ROWID;

    CREATE TABLE uploads (
        id TEXT PRIMARY KEY, browser TEXT NOT NULL, name TEXT NOT NULL, at REAL NOT NULL,
        hands INTEGER NOT NULL, refused INTEGER NOT NULL, refusals TEXT NOT NULL
    );
    CREATE TABLE uploaded_hands (
        upload_id TEXT NOT NULL REFERENCES uploads, number INTEGER NOT NULL,
        pot REAL NOT NULL, record TEXT NOT NULL,
        PRIMARY KEY (upload_id, number)
    );
    CREATE INDEX uploaded_hands_by_pot ON uploaded_hands (upload_id, pot, number);
    """,
    """
    CREATE TABLE codes (browser TEXT PRIMARY KEY, name TEXT NOT NULL, code TEXT NOT NULL);
    CREATE TABLE logins (cookie TEXT PRIMARY KEY, browser TEXT NOT NULL, lender TEXT NOT NULL);
    ALTER TABLE games ADD COLUMN browser TEXT NOT NULL DEFAULT '';

    CREATE TABLE holders (
        table_id TEXT NOT NULL REFERENCES tables, person INTEGER NOT NULL, browser TEXT NOT NULL,
        PRIMARY KEY (table_id, person, browser)
    ) WITHOUT ROWID;
    CREATE INDEX holders_by_browser ON holders (browser);
    INSERT OR IGNORE INTO holders
        SELECT table_id, person, browser FROM results JOIN aliases ON id = alias;

    ALTER TABLE bests RENAME TO old_bests;
    CREATE TABLE bests (
        browser TEXT NOT NULL, table_id TEXT NOT NULL REFERENCES tables,
        kind TEXT NOT NULL, strength INTEGER NOT NULL, best TEXT NOT NULL,
        PRIMARY KEY (browser, table_id, kind)
    );
    INSERT OR IGNORE INTO bests SELECT browser, table_id, kind, strength, best
        FROM old_bests JOIN holders USING (table_id, person);
    DROP TABLE old_bests;
    """,
]
VERSION = len(MIGRATIONS)
