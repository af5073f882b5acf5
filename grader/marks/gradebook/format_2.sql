-- What format 2 adds to format 1: the marking pages. Rows are only ever added, and the last counts.

CREATE TABLE actions (
    id INTEGER PRIMARY KEY,
    batch INTEGER NOT NULL,  -- shared by the answers that one key marked
    undoes INTEGER,  -- the batch that this one takes back
    at TEXT NOT NULL,
    marker TEXT NOT NULL,
    student TEXT NOT NULL,
    item TEXT NOT NULL,  -- of the rubric, or a task
    upload TEXT NOT NULL,  -- the digest of the files that were read
    decision BLOB NOT NULL  -- JSON: the level or the points, the comments, the flag
);

CREATE TABLE comments (  -- each wording of each comment of the bank
    id INTEGER NOT NULL,
    at TEXT NOT NULL,
    marker TEXT NOT NULL,
    item TEXT NOT NULL,
    text TEXT NOT NULL,  -- empty once it is removed
    deduction REAL NOT NULL
);

CREATE TABLE levels (  -- points in place of the assignment's
    at TEXT NOT NULL,
    marker TEXT NOT NULL,
    item TEXT NOT NULL,
    text TEXT NOT NULL,
    declared REAL NOT NULL,  -- the assignment's; the row lapses when those change
    points REAL NOT NULL
);

CREATE TABLE comparisons (  -- whether two uploads give the same answer
    item TEXT NOT NULL,
    earlier TEXT NOT NULL,
    later TEXT NOT NULL,
    is_same INTEGER NOT NULL
);

CREATE TABLE bookmarks (  -- the page of the reports at which an item was read
    upload TEXT NOT NULL,
    item TEXT NOT NULL,
    page INTEGER NOT NULL  -- from 0; -1 is the notebook above them
);
