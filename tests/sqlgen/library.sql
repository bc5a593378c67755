-- Runs on all four databases. It is awkward on purpose: reserved words, spaces, accents, NULLs, a
-- table that refers to itself, rows that are exactly alike, and a view.
CREATE TABLE author (
    id INTEGER PRIMARY KEY, name TEXT, "país" TEXT, mentor_id INTEGER REFERENCES author (id), password_hash TEXT
);
INSERT INTO author VALUES
    (1, 'O''Hare', 'Ireland', NULL, 'x1');
INSERT INTO author VALUES (2, 'Zoë Brandt', 'Denmark', 1, 'x2'), (3, 'Quill', NULL, 1, 'x3');
INSERT INTO author VALUES (4, 'Idle', 'Ireland', 2, 'x4');

CREATE TABLE book (
    id INTEGER PRIMARY KEY, title TEXT, author_id INTEGER REFERENCES author (id), "group" TEXT,
    "list price" NUMERIC(6, 2), published DATE, in_print BOOLEAN
);
INSERT INTO book VALUES
    (1, 'Gate [2.5]', 1, 'poems', 10.50, '2020-03-05', TRUE), (2, '100% Wool', 1, 'plays', 20, '2021-07-01', FALSE),
    (3, 'Tides', 2, 'plays', 20, '2021-12-31', TRUE), (4, 'Ashes', 3, NULL, NULL, NULL, NULL),
    (5, 'Embers', 2, 'essays', 7.25, '2023-01-01', TRUE);

CREATE TABLE "order" (book_id INTEGER, copies INTEGER, "placed at" TIMESTAMP, "returning" TEXT);
INSERT INTO "order" VALUES
    (1, 2, '2024-05-01 00:00:00', 'post'), (1, 2, '2024-05-01 00:00:00', 'post'),
    (1, 5, '2024-05-01 23:30:00', 'desk'), (2, 1, '2024-05-02 00:00:00', 'post'),
    (3, 4, '2024-06-10 09:15:00', 'desk');

CREATE TABLE tag (book_id INTEGER REFERENCES book (id), word VARCHAR(20), PRIMARY KEY (book_id, word));
INSERT INTO tag VALUES (1, 'short'), (1, 'sad'), (3, 'sad');

CREATE VIEW bargain AS SELECT id, title FROM book WHERE "list price" < 15;
