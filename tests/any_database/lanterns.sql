-- An invented lantern dealer, whose tables can be joined in several ways. No forest was grown on it.
CREATE TABLE country (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE town (id INTEGER PRIMARY KEY, name TEXT, country_id INTEGER REFERENCES country (id));
CREATE TABLE address (id INTEGER PRIMARY KEY, street TEXT, town_id INTEGER REFERENCES town (id));
CREATE TABLE client (id INTEGER PRIMARY KEY, name TEXT, address_id INTEGER REFERENCES address (id));
CREATE TABLE manufacturer (id INTEGER PRIMARY KEY, name TEXT, country_id INTEGER REFERENCES country (id));
CREATE TABLE series (id INTEGER PRIMARY KEY, name TEXT, manufacturer_id INTEGER REFERENCES manufacturer (id));
CREATE TABLE lantern_class (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE lantern (
    id INTEGER PRIMARY KEY, name TEXT, series_id INTEGER REFERENCES series (id),
    class_id INTEGER REFERENCES lantern_class (id), list_price REAL, burn_minutes INTEGER, missing_panes INTEGER
);
CREATE TABLE review (
    id INTEGER PRIMARY KEY, client_id INTEGER REFERENCES client (id), lantern_id INTEGER REFERENCES lantern (id), stars INTEGER
);
CREATE TABLE sale (
    id INTEGER PRIMARY KEY, client_id INTEGER REFERENCES client (id), sold_on DATE, promised_on DATE, shipped_on DATE,
    ship_country_id INTEGER REFERENCES country (id)
);
CREATE TABLE sale_line (
    id INTEGER PRIMARY KEY, sale_id INTEGER REFERENCES sale (id), lantern_id INTEGER REFERENCES lantern (id),
    quantity INTEGER, unit_price REAL
);
INSERT INTO country VALUES (1, 'Peru'), (2, 'Latvia'), (3, 'Nepal');
INSERT INTO town VALUES (1, 'Cusco', 1), (2, 'Riga', 2), (3, 'Pokhara', 3);
INSERT INTO address VALUES (1, '4 Mill Row', 1), (2, '9 Dock Lane', 2), (3, '1 Lake Walk', 3), (4, '7 Kiln Yard', 2);
INSERT INTO client VALUES (1, 'Condor Hostel', 1), (2, 'Amber Theatre', 2), (3, 'Yeti Tearoom', 3), (4, 'Birch Sauna', 4);
INSERT INTO manufacturer VALUES (1, 'Wickworth', 1), (2, 'Glimmerby', 2);
INSERT INTO series VALUES (1, 'Fenlight', 1), (2, 'Moth Dance', 2), (3, 'Northstar', 2);
INSERT INTO lantern_class VALUES (1, 'Paper'), (2, 'Storm'), (3, 'Brass');
INSERT INTO lantern VALUES
    (1, 'Reed Glow', 1, 1, 10, 90, 0), (2, 'Bittern', 1, 2, 40, 600, 2), (3, 'Luna Moth', 2, 1, 12, 45, 0),
    (4, 'Emperor', 2, 3, 80, 300, 0), (5, 'Polaris', 3, 2, 55, 720, 1);
INSERT INTO review VALUES (1, 3, 2, 5), (2, 4, 4, 2), (3, 1, 3, 4);
INSERT INTO sale VALUES
    (1, 1, '2023-03-06', '2023-03-10', '2023-03-09', 2), (2, 2, '2023-07-17', '2023-07-20', '2023-07-25', 1),
    (3, 2, '2024-01-08', '2024-01-12', '2024-01-11', 2), (4, 3, '2023-10-02', '2023-10-06', '2023-10-05', 1),
    (5, 1, '2024-02-19', '2024-03-20', NULL, 3);
INSERT INTO sale_line VALUES
    (1, 1, 1, 5, 10), (2, 1, 2, 1, 35), (3, 2, 4, 3, 80), (4, 3, 3, 10, 12), (5, 3, 2, 2, 40), (6, 4, 5, 1, 55),
    (7, 5, 4, 1, 70);
