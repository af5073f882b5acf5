-- Format 1. `PRAGMA user_version` holds the format, and `PRAGMA application_id` marks the file as ours.

CREATE TABLE facts (  -- JSON: the assignment's id, the lists of students, the last exports
    name TEXT PRIMARY KEY,
    value BLOB NOT NULL
);

CREATE TABLE contents (  -- each distinct file, once
    sha256 TEXT PRIMARY KEY,
    bytes BLOB NOT NULL
);

CREATE TABLE uploads (  -- JSON: each file's name and sha256, and what intake did not open
    digest TEXT PRIMARY KEY,
    manifest BLOB NOT NULL
);

CREATE TABLE results (  -- only ever added to; a student's last row counts
    id INTEGER PRIMARY KEY,
    student TEXT NOT NULL,
    graded_at TEXT NOT NULL,
    provenance BLOB NOT NULL,  -- JSON
    result BLOB NOT NULL  -- JSON, a submission of `grade --json`
);
CREATE INDEX results_by_student ON results (student, id);

CREATE TABLE by_hand (
    student TEXT NOT NULL,
    item TEXT NOT NULL,  -- of the rubric; empty for a comment
    sheet TEXT NOT NULL,  -- its absolute path; version 0.1.0 left out the suffix
    cell TEXT NOT NULL,
    upload TEXT NOT NULL,  -- the digest of the files that were marked
    points REAL,
    comment TEXT NOT NULL,
    PRIMARY KEY (student, item, sheet)
);
