CREATE TABLE growers (id INTEGER PRIMARY KEY, name TEXT, town TEXT, password_hash TEXT);
INSERT INTO growers VALUES
    (1, 'Hill Farm', 'Bristol', 'x'), (2, 'Green Acres', 'Oxford', 'x'), (3, 'River Nursery', 'Bristol', 'x');

CREATE TABLE plants (id INTEGER PRIMARY KEY, name TEXT, color TEXT, price NUMERIC, grower_id INTEGER);
INSERT INTO plants VALUES
    (1, 'Rose', 'red', 12.5, 1), (2, 'Tulip', 'yellow', 4, 1), (3, 'Orchid', 'white', 28, 2),
    (4, 'Daisy', 'white', 3, 3), (5, 'Poppy', 'red', 5.5, 3), (6, 'Sunflower', 'yellow', 6, 3);
