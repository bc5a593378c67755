-- An invented pottery. No forest was grown on it.
CREATE TABLE employee (
    id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, hire_date DATE, manager_id INTEGER REFERENCES employee (id)
);
CREATE TABLE customer (id INTEGER PRIMARY KEY, name TEXT, town TEXT, joined_on DATE, is_active BOOLEAN);
CREATE TABLE product (id INTEGER PRIMARY KEY, name TEXT, glaze TEXT, price REAL, weight INTEGER);
CREATE TABLE invoice (
    id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customer (id), employee_id INTEGER REFERENCES employee (id),
    invoice_date DATE, due_date DATE, paid_date DATE
);
CREATE TABLE invoice_line (
    id INTEGER PRIMARY KEY, invoice_id INTEGER REFERENCES invoice (id), product_id INTEGER REFERENCES product (id),
    pieces INTEGER, unit_price REAL
);
INSERT INTO employee VALUES
    (1, 'Odile', 'Marwick', '2015-03-01', NULL), (2, 'Ferris', 'Quayle', '2019-06-10', 1),
    (3, 'Junia', 'Pell', '2023-02-06', 2), (4, 'Anselm', 'Roake', '2021-10-18', 2);
INSERT INTO customer VALUES
    (1, 'Tansy Tearoom', 'Lewes', '2023-01-05', 1), (2, 'Heron Inn', 'Rye', '2021-04-12', 1),
    (3, 'Quince Deli', 'Rye', '2022-09-30', 0), (4, 'Larch Lodge', 'Hythe', '2020-07-07', 1);
INSERT INTO product VALUES
    (1, 'Tall Jug', 'celadon', 40, 1900), (2, 'Egg Cup', 'celadon', 5, 60), (3, 'Bread Crock', 'salt', 90, 2023),
    (4, 'Butter Dish', 'salt', 20, 500), (5, 'Rice Bowl', 'ash', 10, 300);
INSERT INTO invoice VALUES
    (1, 1, 3, '2023-05-02', '2023-06-01', '2023-05-20'), (2, 2, 4, '2023-11-14', '2023-12-14', NULL),
    (3, 2, 3, '2024-01-09', '2024-02-08', '2024-02-01'), (4, 3, 4, '2024-01-25', '2024-02-24', '2024-03-02'),
    (5, 1, 3, '2024-03-01', '2024-03-31', NULL);
INSERT INTO invoice_line VALUES
    (1, 1, 2, 12, 5), (2, 1, 1, 1, 40), (3, 2, 3, 4, 90), (4, 3, 4, 6, 20), (5, 3, 5, 12, 10), (6, 4, 1, 2, 40),
    (7, 5, 5, 2, 10);
