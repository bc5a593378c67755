-- An invented ferry line. No forest was grown on it.
CREATE TABLE crew (
    id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, birth_date DATE, salary INTEGER,
    manager_id INTEGER REFERENCES crew (id)
);
CREATE TABLE passenger (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, city TEXT, children INTEGER);
CREATE TABLE route (id INTEGER PRIMARY KEY, name TEXT, duration_minutes INTEGER, distance_km REAL);
CREATE TABLE web_orders (
    id INTEGER PRIMARY KEY, passenger_id INTEGER REFERENCES passenger (id), ordered_on DATE, paid_on DATE
);
CREATE TABLE order_lines (
    id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES web_orders (id), route_id INTEGER REFERENCES route (id),
    quantity INTEGER, unit_price REAL, discount REAL
);
INSERT INTO crew VALUES
    (1, 'Signe', 'Aldane', '1968-04-02', 71000, NULL), (2, 'Piet', 'Corlett', '1984-11-20', 52000, 1),
    (3, 'Nuala', 'Brack', '1991-07-15', 44000, 2), (4, 'Osric', 'Venn', '1997-01-30', 39000, 2),
    (5, 'Tove', 'Quennell', '1989-09-09', 47000, 1);
INSERT INTO passenger VALUES
    (1, 'Piet', 'Harlan', 'San Remo', 2), (2, 'Livia', 'Corlett', 'Bergen', 0), (3, 'Amos', 'Feddle', 'Bergen', 1),
    (4, 'Runa', 'Ketter', 'Tromso', 0), (5, 'Edda', 'Moyle', 'San Remo', 3);
INSERT INTO route VALUES
    (1, 'Outer Skerry Night Run', 300, 96.5), (2, 'Town Shuttle', 30, 4.2), (3, 'Seal Bank', 150, 41),
    (4, 'Lighthouse Loop', 90, 18);
INSERT INTO web_orders VALUES
    (1, 1, '2023-02-10', '2023-02-11'), (2, 1, '2023-08-05', NULL), (3, 2, '2023-09-14', '2023-09-14'),
    (4, 3, '2024-01-20', '2024-01-25'), (5, 4, '2024-02-02', NULL), (6, 3, '2024-02-28', '2024-03-01');
INSERT INTO order_lines VALUES
    (1, 1, 1, 2, 100, 0), (2, 1, 2, 4, 5, 0), (3, 2, 3, 1, 40, 0.25), (4, 3, 1, 1, 100, 0.1), (5, 4, 4, 3, 20, 0),
    (6, 4, 2, 2, 5, 0), (7, 5, 3, 2, 40, 0.5), (8, 6, 2, 10, 5, 0);
