-- An invented boatyard. No forest was grown on it.
CREATE TABLE owner (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, country TEXT, age INTEGER, sex TEXT);
CREATE TABLE boat (
    id INTEGER PRIMARY KEY, name TEXT, hull_type TEXT, length REAL, price INTEGER, insured BOOLEAN,
    owner_id INTEGER REFERENCES owner (id)
);
CREATE TABLE repair (
    id INTEGER PRIMARY KEY, boat_id INTEGER REFERENCES boat (id), repair_date DATE, amount REAL, status TEXT
);
INSERT INTO owner VALUES
    (1, 'Maren', 'Vikstad', 'Norway', 61, 'F'), (2, 'Teodor', 'Aulin', 'Sweden', 34, 'M'),
    (3, 'Colette', 'Brunel', 'France', 47, 'F'), (4, 'Gaspard', 'Orsay', 'France', 29, 'M'),
    (5, 'Ingrid', 'Halvor', 'Norway', 52, 'F'), (6, 'Remy', 'Tissot', 'France', 73, 'M');
INSERT INTO boat VALUES
    (1, 'Kittiwake', 'wood', 7.5, 21000, 1, 1), (2, 'Storm Petrel', 'steel', 14.2, 88000, 1, 1),
    (3, 'Fulmar', 'wood', 9.1, 34000, 0, 2), (4, 'Little Tern', 'plastic', 4.8, 6500, 0, 3),
    (5, 'Skua', 'steel', 11.6, 52000, 1, 3), (6, 'Guillemot', 'wood', 6.3, 15000, 1, 3),
    (7, 'Sandwich Tern', 'plastic', 5.5, 9000, 1, 5), (8, 'Razorbill', 'wood', 12.4, 61000, 0, 4);
INSERT INTO repair VALUES
    (1, 1, '2022-03-14', 450, 'finished'), (2, 1, '2023-05-02', 1200, 'finished'),
    (3, 2, '2023-05-20', 3100, 'finished'), (4, 3, '2023-09-09', 800, 'waiting'),
    (5, 5, '2024-01-17', 2600, 'finished'), (6, 1, '2024-02-25', 150, 'waiting'),
    (7, 8, '2024-06-30', 5400, 'finished'), (8, 5, '2024-07-11', 975, 'waiting');
