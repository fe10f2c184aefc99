"""The workspace's tables. A file's format version is the number of these steps that it has been through."""

APPLICATION_ID = int.from_bytes(b"RDsk", "big")

# Never edit a step that has been released: add another.
MIGRATIONS = [
    """
    CREATE TABLE datasets (
        id INTEGER PRIMARY KEY, -- a study's highest is its data; the one before is kept for Undo
        study TEXT NOT NULL,
        facts TEXT NOT NULL
    );
    CREATE TABLE columns (
        dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
        frame TEXT NOT NULL,
        position INTEGER NOT NULL,
        name TEXT NOT NULL,
        words TEXT,
        content BLOB NOT NULL,
        PRIMARY KEY (dataset, frame, position)
    );
    CREATE TABLE models (
        study TEXT NOT NULL,
        key TEXT NOT NULL,
        content BLOB NOT NULL,
        PRIMARY KEY (study, key)
    );
    CREATE TABLE records (
        study TEXT NOT NULL,
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        content TEXT NOT NULL,
        PRIMARY KEY (study, kind, key)
    );
    CREATE TABLE journal (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        study TEXT NOT NULL,
        subject TEXT NOT NULL,
        content TEXT NOT NULL
    );
    CREATE TRIGGER journal_is_never_rewritten BEFORE UPDATE ON journal BEGIN SELECT RAISE(ABORT, 'append only'); END;
    """,
    """
    CREATE TABLE edits (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        study TEXT NOT NULL,
        record TEXT NOT NULL,
        field TEXT NOT NULL,
        content TEXT NOT NULL
    );
    CREATE INDEX edits_by_record ON edits (study, record);
    CREATE TRIGGER edits_are_never_rewritten BEFORE UPDATE ON edits BEGIN SELECT RAISE(ABORT, 'append only'); END;
    -- A note for each study that has anything stored, which is removed once that has been carried over.
    INSERT INTO records
        SELECT study, 'upgrade', 'format-1 fingerprint', '""'
        FROM (SELECT study FROM models UNION SELECT study FROM datasets UNION SELECT study FROM records);
    """,
    """
    CREATE TABLE file_facts (
        name TEXT PRIMARY KEY,
        value TEXT NOT NULL
    );
    INSERT INTO file_facts VALUES ('stamp', hex(randomblob(16)));
    -- Each note is removed once the study's plans and models hold no text of columns that were not read.
    INSERT INTO records VALUES
        ('embryo', 'upgrade', 'unread text', '""'),
        ('scan', 'upgrade', 'unread text', '""'),
        ('microbiome', 'upgrade', 'unread text', '""');
    """,
    """
    CREATE TABLE versions (
        number INTEGER PRIMARY KEY,
        stamp TEXT NOT NULL,
        who TEXT NOT NULL,
        computer TEXT NOT NULL,
        time TEXT NOT NULL
    );
    INSERT INTO versions SELECT 1, value, '', '', '' FROM file_facts WHERE name = 'stamp';
    -- The versions of other copies that a user has dealt with.
    CREATE TABLE set_aside (stamp TEXT PRIMARY KEY) WITHOUT ROWID;
    """,
]
