-- An invented boarding kennel. No forest was grown on it.
CREATE TABLE customer (id INTEGER PRIMARY KEY, name TEXT, town TEXT, birth_date DATE);
CREATE TABLE product (id INTEGER PRIMARY KEY, name TEXT, brand TEXT, flavour TEXT, price REAL, cost REAL);
CREATE TABLE sale (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customer (id), sale_date DATE);
CREATE TABLE sale_line (
    id INTEGER PRIMARY KEY, sale_id INTEGER REFERENCES sale (id), product_id INTEGER REFERENCES product (id),
    quantity INTEGER, unit_price REAL
);
CREATE TABLE inspection (id INTEGER PRIMARY KEY, pen TEXT, passed BOOLEAN, fee REAL);
CREATE TABLE stay (
    id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customer (id), dropped_off DATE, picked_up DATE,
    nights INTEGER
);
INSERT INTO customer VALUES
    (1, 'Imre Voss', 'Ludlow', '1970-05-02'), (2, 'Petra Oake', 'Ludlow', '1988-11-20'),
    (3, 'Silas Brand', 'Clun', '1994-05-17');
INSERT INTO product VALUES
    (1, 'Puppy Bites', 'Barkwell', 'lamb', 10, 4), (2, 'Senior Mix', 'Barkwell', 'duck', 20, 15),
    (3, 'Chew Sticks', 'Wagtail', 'duck', 5, 2), (4, 'Gravy Bones', 'Houndly', 'beef', 8, 6);
INSERT INTO sale VALUES (1, 1, '2023-08-04'), (2, 2, '2024-01-15'), (3, 1, '2024-02-20');
INSERT INTO sale_line VALUES (1, 1, 1, 3, 10), (2, 1, 2, 1, 20), (3, 2, 3, 2, 5), (4, 3, 1, 1, 10), (5, 3, 2, 1, 20);
INSERT INTO inspection VALUES (1, 'Orchard', 1, 30), (2, 'Orchard', 0, 30), (3, 'Meadow', 1, 60), (4, 'Brook', 1, 40);
INSERT INTO stay VALUES
    (1, 1, '2023-12-28', '2024-01-06', 9), (2, 2, '2024-02-01', '2024-02-04', 3), (3, 3, '2024-03-10', NULL, 14);
