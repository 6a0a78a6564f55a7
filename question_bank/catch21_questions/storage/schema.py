"""The bank's tables. A released migration is never edited: add another below it."""

from sqlite_utils import Database, Migrations

from catch21_questions.question import is_yes_or_no

APPLICATION_ID = 0x43323151  # "C21Q"

migrations = Migrations("catch21_questions")


@migrations()
def first_tables(db: Database) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.executescript("""
        CREATE TABLE imports (
            id INTEGER PRIMARY KEY,
            file TEXT NOT NULL,
            format TEXT NOT NULL,
            at TEXT NOT NULL
        );
        CREATE TABLE questions (
            id INTEGER PRIMARY KEY,
            key TEXT NOT NULL UNIQUE,
            text TEXT NOT NULL,
            answer TEXT NOT NULL,
            wrong TEXT NOT NULL,  -- a JSON list
            accepted TEXT NOT NULL,  -- a JSON list
            category TEXT NOT NULL,
            difficulty TEXT NOT NULL,
            source TEXT NOT NULL,
            licence TEXT NOT NULL,
            note TEXT NOT NULL,
            status TEXT NOT NULL CHECK (status IN ('draft', 'approved', 'retired')),
            pool TEXT NOT NULL CHECK (pool IN ('main', 'rehearsal')),
            needs_choices INTEGER NOT NULL,
            -- The next four follow from the above, and are stored to be indexed.
            decoys INTEGER NOT NULL,
            stands_alone INTEGER NOT NULL,
            text_likeness INTEGER NOT NULL,
            answer_likeness INTEGER NOT NULL,
            import_id INTEGER REFERENCES imports (id),
            resembles INTEGER REFERENCES questions (id),  -- set until someone has reviewed it
            spent INTEGER NOT NULL DEFAULT 0
        );
        CREATE INDEX questions_on_offer
            ON questions (pool, id, spent, decoys, stands_alone, status);
        CREATE INDEX questions_by_category ON questions (category);
        CREATE INDEX questions_by_import ON questions (import_id);
        CREATE INDEX questions_by_text ON questions (text_likeness);
        CREATE INDEX questions_by_answer ON questions (answer_likeness);
        CREATE INDEX questions_to_review ON questions (id) WHERE resembles IS NOT NULL;

        -- A reworded question is still the one that was imported, and the one that aired.
        CREATE TABLE former_keys (
            key TEXT PRIMARY KEY,
            question INTEGER NOT NULL REFERENCES questions (id)
        );
        CREATE INDEX former_keys_by_question ON former_keys (question);
        CREATE TABLE uses (
            key TEXT NOT NULL,
            place TEXT NOT NULL,
            at TEXT NOT NULL,
            PRIMARY KEY (key, place)
        );
        CREATE TABLE stacks (
            id INTEGER PRIMARY KEY,
            name TEXT NOT NULL UNIQUE COLLATE NOCASE,
            pool TEXT NOT NULL,
            choices INTEGER NOT NULL,
            hash TEXT  -- set while it is locked
        );
        CREATE TABLE slots (
            question INTEGER PRIMARY KEY REFERENCES questions (id),
            stack INTEGER NOT NULL REFERENCES stacks (id),
            position INTEGER NOT NULL,
            spare INTEGER NOT NULL
        );
        CREATE INDEX slots_in_order ON slots (stack, spare, position);

        CREATE VIRTUAL TABLE questions_fts USING fts5 (
            text, answer, wrong, accepted, category, note,
            content = questions, content_rowid = id, detail = none, columnsize = 0,
            tokenize = 'unicode61 remove_diacritics 2'
        );
        -- New rows are indexed by whoever adds them: in bulk, that is much the faster.
        CREATE TRIGGER questions_reworded
        AFTER UPDATE OF text, answer, wrong, accepted, category, note ON questions BEGIN
            INSERT INTO questions_fts
                (questions_fts, rowid, text, answer, wrong, accepted, category, note)
            VALUES ('delete', old.id, old.text, old.answer, old.wrong, old.accepted,
                old.category, old.note);
            INSERT INTO questions_fts (rowid, text, answer, wrong, accepted, category, note)
            VALUES (new.id, new.text, new.answer, new.wrong, new.accepted, new.category, new.note);
        END;
    """)


@migrations()
def sign_off_and_sets(db: Database) -> None:
    db.executescript("""
        ALTER TABLE questions ADD COLUMN needs_media INTEGER NOT NULL DEFAULT 0;
        DROP INDEX questions_on_offer;
        CREATE INDEX questions_on_offer
            ON questions (pool, id, spent, decoys, stands_alone, status, needs_media);

        CREATE TABLE approvals (
            id INTEGER PRIMARY KEY,
            name TEXT NOT NULL,
            at TEXT NOT NULL
        );
        CREATE TABLE approved (
            question INTEGER NOT NULL REFERENCES questions (id),
            approval INTEGER NOT NULL REFERENCES approvals (id),
            key TEXT NOT NULL,  -- of the wording that was approved
            PRIMARY KEY (question, approval)
        ) WITHOUT ROWID;
        CREATE INDEX approved_by_approval ON approved (approval);

        -- Questions of an imported file that the bank already had. They are still part of its set.
        CREATE TABLE repeats (
            import_id INTEGER NOT NULL REFERENCES imports (id),
            question INTEGER NOT NULL REFERENCES questions (id),
            follows INTEGER NOT NULL,  -- the new question above it in the file
            UNIQUE (import_id, question)
        );
    """)
    # Yes-or-no questions no longer stand alone.
    rows = db.execute("SELECT id, text, answer FROM questions WHERE stands_alone").fetchall()
    db.conn.executemany(
        "UPDATE questions SET stands_alone = 0 WHERE id = ?",
        ((number,) for number, text, answer in rows if is_yes_or_no(text, answer)),
    )
