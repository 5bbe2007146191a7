-- A ledger of format 1, which every release must go on reading. Never edit it.
CREATE TABLE jobs(id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE folders(path TEXT PRIMARY KEY, queue TEXT NOT NULL,
 changes INTEGER NOT NULL DEFAULT 1, settled INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
CREATE TABLE pins(queue TEXT PRIMARY KEY, key_name TEXT, key BLOB, roster BLOB, tests BLOB,
 roster_seen INTEGER NOT NULL);
CREATE TABLE entries(id INTEGER PRIMARY KEY, folder TEXT NOT NULL, name TEXT NOT NULL,
 dropped_name TEXT NOT NULL, kind INTEGER NOT NULL, seen INTEGER NOT NULL,
 modified INTEGER NOT NULL, answered INTEGER NOT NULL, pages INTEGER NOT NULL DEFAULT 0,
 document BLOB);
CREATE INDEX entries_by_name ON entries(folder, name);
CREATE INDEX entries_by_kind ON entries(folder, kind);
CREATE TABLE forms(id INTEGER PRIMARY KEY, questions BLOB NOT NULL UNIQUE);
CREATE TABLE sheets(id INTEGER PRIMARY KEY,
 entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE, page INTEGER NOT NULL,
 rejection TEXT, form INTEGER, student TEXT, version TEXT, title TEXT, flags INTEGER,
 marks BLOB);
CREATE INDEX sheets_by_entry ON sheets(entry, page);
CREATE TABLE pictures(sheet INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
 subject TEXT NOT NULL, suffix TEXT NOT NULL, data BLOB NOT NULL, UNIQUE(sheet, subject));
CREATE TABLE erased_pages(entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
 page INTEGER NOT NULL, PRIMARY KEY(entry, page)) WITHOUT ROWID;
CREATE TABLE erased_students(folder TEXT NOT NULL, hash INTEGER NOT NULL,
 time INTEGER NOT NULL);
PRAGMA user_version = 1;

INSERT INTO jobs VALUES ('1'), ('2'), ('3'), ('4');
INSERT INTO folders VALUES ('omr/quiz', 'omr', 4, 0);
INSERT INTO pins VALUES ('omr', NULL, NULL, NULL, NULL, 1);
INSERT INTO entries VALUES
 (1, 'omr/quiz', 'pile.pdf', 'pile.pdf', 0, 1, 1, 1, 3, NULL),
 (2, 'omr/quiz', 'key.csv', 'key.csv', 1, 2, 1, 1, 0, CAST('1,A
2,B' AS BLOB)),
 (3, 'omr/quiz', 'roster.csv', 'roster.csv', 3, 3, 1, 1, 0, CAST('student,name
101,Student 01
102,Student 02' AS BLOB)),
 (4, 'omr/quiz', 'corrections.csv', 'corrections.csv', 4, 4, 1, 1, 0, CAST('source,question,answer
102,adjust,0.5' AS BLOB));
INSERT INTO forms VALUES (1, X'71310002410042007132000241004200');
INSERT INTO sheets VALUES
 (1, 1, 1, NULL, 1, '101', '', '', 4, X'2E41002E4200'),
 (2, 1, 2, NULL, 1, '102', '', '', 4, X'2E41003F4100'),
 (3, 1, 3, 'torn', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO pictures VALUES (2, 'q2', '2.q2.jpg', X'FFD8FFD9');
