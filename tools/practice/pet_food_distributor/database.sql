-- Thistlemoor Pet Supply, a distributor of pet food to shops, vets and kennels. All names are invented.
CREATE TABLE countries (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE towns (id INTEGER PRIMARY KEY, name TEXT NOT NULL, country_id INTEGER NOT NULL REFERENCES countries(id));
CREATE TABLE employees (id INTEGER PRIMARY KEY, first_name TEXT NOT NULL, last_name TEXT NOT NULL, job_title TEXT NOT NULL, birth_date DATE NOT NULL, hire_date DATE NOT NULL, salary NUMERIC NOT NULL, manager_id INTEGER REFERENCES employees(id));
CREATE TABLE customers (id INTEGER PRIMARY KEY, company_name TEXT NOT NULL UNIQUE, contact_name TEXT NOT NULL, business_type TEXT NOT NULL, phone TEXT, credit_limit NUMERIC NOT NULL, town_id INTEGER NOT NULL REFERENCES towns(id));
CREATE TABLE brands (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, country_id INTEGER NOT NULL REFERENCES countries(id));
CREATE TABLE categories (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, brand_id INTEGER NOT NULL REFERENCES brands(id), category_id INTEGER NOT NULL REFERENCES categories(id), weight_kg REAL NOT NULL, list_price NUMERIC NOT NULL, units_in_stock INTEGER NOT NULL, reorder_level INTEGER NOT NULL, grain_free BOOLEAN NOT NULL);
CREATE TABLE carriers (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER NOT NULL REFERENCES customers(id), employee_id INTEGER NOT NULL REFERENCES employees(id), carrier_id INTEGER NOT NULL REFERENCES carriers(id), order_date DATE NOT NULL, promised_date DATE NOT NULL, delivered_date DATE);
CREATE TABLE order_items (order_id INTEGER NOT NULL REFERENCES orders(id), product_id INTEGER NOT NULL REFERENCES products(id), quantity INTEGER NOT NULL, unit_price NUMERIC NOT NULL, PRIMARY KEY (order_id, product_id));
INSERT INTO countries VALUES (1,'Ireland'),(2,'Netherlands'),(3,'Belgium'),(4,'Denmark');
INSERT INTO towns VALUES (1,'Kilbrannock',1),(2,'Ballytarn',1),(3,'Veldermeer',2),(4,'Oostwaal',2),(5,'Marbeek',3),(6,'Skovhavn',4);
INSERT INTO employees VALUES
(1,'Orla','Finneran','Managing Director','1968-04-12','2011-02-01',96000,NULL),
(2,'Joost','Verhagel','Sales Manager','1977-09-30','2014-06-16',68000,1),
(3,'Niamh','Corrway','Sales Representative','1989-01-22','2018-03-05',44500,2),
(4,'Pieter','Daalman','Sales Representative','1984-11-03','2019-09-09',46000,2),
(5,'Signe','Holmgard','Sales Representative','1995-07-17','2022-01-10',41000,2),
(6,'Tariq','Bellamore','Sales Representative','1992-05-08','2022-08-22',42500,2),
(7,'Declan','Roake','Warehouse Manager','1964-12-19','2013-10-14',53000,1),
(8,'Lotte','Imbrecht','Picker','2001-03-26','2024-04-02',31000,7);
INSERT INTO customers VALUES
(1,'Wagtail Corner','Maeve Dunlory','Pet Shop','555-0111',8000,1),
(2,'Tarnside Veterinary','Colm Ashgrove','Vet','555-0112',12000,2),
(3,'Snout and Whisker','Femke Roodhart','Pet Shop','555-0113',15000,3),
(4,'Dykeview Kennels','Bram Oudeling','Kennel',NULL,5000,4),
(5,'Marbeek Animal Clinic','Elise Vantorre','Vet','555-0115',9500,5),
(6,'Harbour Hounds','Mikkel Strandby','Kennel','555-0116',4000,6),
(7,'The Full Bowl','Aoife Marrigan','Pet Shop','555-0117',22000,1),
(8,'Feather and Fin','Sanne Kuyperhof','Pet Shop',NULL,6500,3),
(9,'Bracken Hill Kennels','Ronan Tullagh','Kennel','555-0119',3500,2),
(10,'Pawprint Pantry','Luc Desmarel','Pet Shop','555-0120',11000,5),
(11,'Northlight Vets','Freja Lindeskov','Vet','555-0121',10000,6),
(12,'Muddy Collar','Daan Westerik','Pet Shop','555-0122',7000,4),
(13,'Canal Cat Clinic','Ilse Brouwerd','Vet','555-0123',9000,3),
(14,'Burrow and Perch','Eamon Quillty','Pet Shop',NULL,2000,1),
(15,'Sleepy Setter Lodge','Karin Mollerup','Kennel','555-0125',2500,6);
INSERT INTO brands VALUES (1,'Houndcroft',1),(2,'Purrveld',2),(3,'Fjordbite',4),(4,'Meadowmunch',3),(5,'Tailwell',1);
INSERT INTO categories VALUES (1,'Dry Food'),(2,'Wet Food'),(3,'Treats'),(4,'Seed and Hay'),(5,'Supplements');
INSERT INTO products VALUES
(1,'Lamb and Rice Kibble',1,1,12,38.5,240,80,0),(2,'Puppy Chicken Bites',1,1,6,24.75,55,60,0),
(3,'Working Dog Mix',1,1,20,46,130,50,0),(4,'Beef Stew Tins',1,2,4.8,17.25,310,100,1),
(5,'Indoor Cat Crunch',2,1,4,21.5,175,70,0),(6,'Tuna Pate Trays',2,2,2,14,0,90,1),
(7,'Kitten Chicken Mousse',2,2,1.5,12.5,96,40,1),(8,'Wild Salmon Kibble',3,1,10,54.25,64,30,1),
(9,'Cod Skin Twists',3,3,0.5,7.75,420,120,1),(10,'Salmon Oil',3,5,1,15.5,22,35,1),
(11,'Timothy Hay Bale',4,4,9,19,88,25,1),(12,'Finch Seed Blend',4,4,5,11.25,143,40,0),
(13,'Carrot Nibbles',4,3,0.25,3.5,505,150,0),(14,'Dental Sticks',5,3,0.75,8.25,270,100,0),
(15,'Joint Care Powder',5,5,0.4,27,47,20,1),(16,'Senior Turkey Loaf',5,2,3.6,18.5,35,45,0),
(17,'Duck Liver Drops',5,3,0.2,5.25,60,20,1),(18,'Parrot Fruit Medley',4,4,2.5,13.75,0,10,0);
INSERT INTO carriers VALUES (1,'Greylag Freight'),(2,'Polder Express'),(3,'Longacre Haulage');
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<360),
d AS (SELECT i, date('2023-01-03','+'||(i*890/360)||' days') x FROM n)
INSERT INTO orders SELECT i,1+(i*i*7+i*3)%211%13,3+(i*i+i*5)%97%4,1+(i*i*3+i)%53%3,x,date(x,'+7 days'),
CASE WHEN i>355 OR i=341 THEN NULL ELSE date(x,'+'||(2+i*i%31%8)||' days') END FROM d;
WITH k(j) AS (VALUES (0),(1),(2),(3))
INSERT INTO order_items SELECT o.id,p.id,4+(o.id*17+j*29)%47,p.list_price-CASE WHEN o.order_date<'2024-01-01' THEN 0.5 ELSE 0 END
FROM orders o JOIN k ON j<=o.id*7%11%4 JOIN products p ON p.id=1+(o.id*o.id%101+j*5)%16;
