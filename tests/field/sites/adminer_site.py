"""Adminer as Debian packages it, on the SQLite database of a lending library, library.db.

adminer_site.py fill FOLDER
adminer_site.py serve FOLDER PORT
"""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from programs import serve_php

LIBRARY = """
CREATE TABLE authors (id integer PRIMARY KEY AUTOINCREMENT, name text NOT NULL, country text);
CREATE TABLE books (
    id integer PRIMARY KEY AUTOINCREMENT, title text NOT NULL, author_id integer REFERENCES authors (id),
    year integer, copies integer
);
CREATE TABLE members (id integer PRIMARY KEY AUTOINCREMENT, name text NOT NULL, email text UNIQUE, city text);
CREATE TABLE old_imports (id integer PRIMARY KEY, note text);
INSERT INTO authors (name, country) VALUES ('Jane Austen', 'England'), ('Jules Verne', 'France'),
    ('Mary Shelley', 'England'), ('Leo Tolstoy', 'Russia');
INSERT INTO books (title, author_id, year, copies) VALUES ('Persuasion', 1, 1817, 2), ('Emma', 1, 1815, 4),
    ('The Mysterious Island', 2, 1875, 1), ('Frankenstein', 3, 1818, 5), ('War and Peace', 4, 1869, 3),
    ('Anna Karenina', 4, 1878, 0);
INSERT INTO members (name, email, city) VALUES ('Amira Khan', 'amira@example.com', 'Leeds'),
    ('Ben Okafor', 'ben@example.com', 'Bristol'), ('Chloe Martin', 'chloe@example.com', 'Leeds');
INSERT INTO old_imports (note) VALUES ('Card index'), ('Spreadsheet');
"""


if __name__ == "__main__":
    task, folder, *rest = sys.argv[1:]
    if task == "fill":
        sqlite3.connect(f"{folder}/data.sqlite3").close()  # restore.py expects one
        with closing(sqlite3.connect(f"{folder}/files/library.db")) as database:
            database.executescript(LIBRARY)
    else:
        os.environ["SITE_DATA"] = folder
        serve_php(rest[0], Path(sys.prefix, "usr/share/adminer"), Path(__file__).with_name("adminer_router.php"))
