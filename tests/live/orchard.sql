-- An invented orchard that sells to shops.
CREATE TABLE customer (id INTEGER PRIMARY KEY, name TEXT, city TEXT, credit_limit INTEGER, password TEXT);
CREATE TABLE sale (
    id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customer (id), sale_date DATE, fruit TEXT, amount REAL
);
INSERT INTO customer VALUES
    (1, 'Bramble Stores', 'Ludlow', 5000, 'hunter-a'), (2, 'Corner Pantry', 'Hereford', 1500, 'hunter-b'),
    (3, 'Dingle Deli', 'Ludlow', 800, 'hunter-c'), (4, 'O''Hara Grocers', 'Ledbury', 7000, 'hunter-d'),
    (5, 'Market Barrow', 'Ludlow', 2500, 'hunter-e'), (6, 'Pippin Hall', NULL, 300, 'hunter-f');
INSERT INTO sale VALUES
    (1, 1, '2024-01-08', 'apple', 1200.5), (2, 2, '2024-01-19', 'pear', 310), (3, 1, '2024-02-02', 'apple', 940),
    (4, 4, '2024-02-27', 'plum', 75.25), (5, 3, '2024-04-11', 'pear', 420), (6, 4, '2024-04-30', 'apple', 2210),
    (7, 1, '2024-05-06', 'plum', 130), (8, 2, '2024-05-21', 'apple', 660), (9, 4, '2024-05-23', 'apple', 15);
