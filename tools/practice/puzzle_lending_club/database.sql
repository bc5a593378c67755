-- The Missing Corner, a club that lends jigsaw puzzles to its members. All names are invented.
CREATE TABLE town (town_id INTEGER PRIMARY KEY, name TEXT NOT NULL, updated_at DATETIME NOT NULL DEFAULT '2025-10-01 03:00:00');
CREATE TABLE membership_plan (plan_id INTEGER PRIMARY KEY, name TEXT NOT NULL, max_loans INTEGER NOT NULL, updated_at DATETIME NOT NULL DEFAULT '2025-10-01 03:00:00');
CREATE TABLE member (member_id INTEGER PRIMARY KEY, first_name TEXT NOT NULL, last_name TEXT NOT NULL, email TEXT, town_id INTEGER NOT NULL REFERENCES town(town_id), plan_id INTEGER NOT NULL REFERENCES membership_plan(plan_id), joined_on DATE NOT NULL, is_active BOOLEAN NOT NULL, updated_at DATETIME NOT NULL DEFAULT '2025-10-01 03:00:00');
CREATE TABLE staff (staff_id INTEGER PRIMARY KEY, first_name TEXT NOT NULL, last_name TEXT NOT NULL, role TEXT NOT NULL, born_on DATE NOT NULL, hired_on DATE NOT NULL, supervisor_id INTEGER REFERENCES staff(staff_id), updated_at DATETIME NOT NULL DEFAULT '2025-10-01 03:00:00');
CREATE TABLE maker (maker_id INTEGER PRIMARY KEY, name TEXT NOT NULL, country TEXT NOT NULL, updated_at DATETIME NOT NULL DEFAULT '2025-10-01 03:00:00');
CREATE TABLE theme (theme_id INTEGER PRIMARY KEY, name TEXT NOT NULL, updated_at DATETIME NOT NULL DEFAULT '2025-10-01 03:00:00');
CREATE TABLE puzzle (puzzle_id INTEGER PRIMARY KEY, title TEXT NOT NULL UNIQUE, maker_id INTEGER NOT NULL REFERENCES maker(maker_id), piece_count INTEGER NOT NULL, width_cm INTEGER NOT NULL, height_cm INTEGER NOT NULL, difficulty TEXT NOT NULL, loan_fee NUMERIC NOT NULL, updated_at DATETIME NOT NULL DEFAULT '2025-10-01 03:00:00');
CREATE TABLE puzzle_theme (puzzle_id INTEGER NOT NULL REFERENCES puzzle(puzzle_id), theme_id INTEGER NOT NULL REFERENCES theme(theme_id), updated_at DATETIME NOT NULL DEFAULT '2025-10-01 03:00:00', PRIMARY KEY (puzzle_id, theme_id));
CREATE TABLE copy (copy_id INTEGER PRIMARY KEY, puzzle_id INTEGER NOT NULL REFERENCES puzzle(puzzle_id), condition TEXT NOT NULL, missing_pieces INTEGER NOT NULL, updated_at DATETIME NOT NULL DEFAULT '2025-10-01 03:00:00');
CREATE TABLE loan (loan_id INTEGER PRIMARY KEY, copy_id INTEGER NOT NULL REFERENCES copy(copy_id), member_id INTEGER NOT NULL REFERENCES member(member_id), staff_id INTEGER NOT NULL REFERENCES staff(staff_id), borrowed_at DATETIME NOT NULL, due_at DATETIME NOT NULL, returned_at DATETIME, updated_at DATETIME NOT NULL DEFAULT '2025-10-01 03:00:00');
CREATE TABLE payment (payment_id INTEGER PRIMARY KEY, loan_id INTEGER NOT NULL REFERENCES loan(loan_id), amount NUMERIC NOT NULL, method TEXT NOT NULL, paid_at DATETIME NOT NULL, updated_at DATETIME NOT NULL DEFAULT '2025-10-01 03:00:00');
INSERT INTO town (town_id,name) VALUES (1,'Ashwicken'),(2,'Pellbridge'),(3,'Crowmere'),(4,'Little Harbeck'),(5,'Stannow');
INSERT INTO membership_plan (plan_id,name,max_loans) VALUES (1,'Casual',3),(2,'Family',6),(3,'Enthusiast',8);
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i+1 FROM n WHERE i<39),
f(k,a) AS (VALUES (0,'Hazel'),(1,'Owen'),(2,'Priya'),(3,'Martin'),(4,'Greta'),(5,'Kofi'),(6,'Ines'),(7,'Rupert')),
l(k,b) AS (VALUES (0,'Tindlow'),(1,'Marchbank'),(2,'Okerley'),(3,'Sallowby'),(4,'Venning'),(5,'Dravecky'),(6,'Pemberly'),(7,'Ashcombe'),(8,'Norrow'))
INSERT INTO member (member_id,first_name,last_name,email,town_id,plan_id,joined_on,is_active)
SELECT i+1,a,b,CASE WHEN i%11=7 THEN NULL ELSE lower(a||'.'||b)||'@example.org' END,1+(i*i+i*3)%23%5,1+i*5%13%3,
date('2020-02-10','+'||(i*37+(i>36)*450)||' days'),i%9<>5 FROM n JOIN f ON f.k=i%8 JOIN l ON l.k=i%9;
INSERT INTO staff (staff_id,first_name,last_name,role,born_on,hired_on,supervisor_id) VALUES
(1,'Beatrix','Holloran','Club Manager','1971-06-02','2019-11-04',NULL),(2,'Simon','Aldercott','Desk Lead','1983-02-14','2020-05-18',1),
(3,'Yasmin','Torrel','Desk Assistant','1998-10-09','2022-03-07',2),(4,'Callum','Wrayburn','Desk Assistant','2002-08-21','2023-06-12',2),
(5,'Edith','Penhallam','Piece Counter','1957-01-30','2021-09-01',1),(6,'Noor','Castellow','Piece Counter','1990-04-25','2025-02-03',5);
INSERT INTO maker (maker_id,name,country) VALUES (1,'Knobb and Socket','England'),(2,'Teilwerk','Germany'),(3,'Maplecut','Canada'),(4,'Oddfit','England'),(5,'Kakera House','Japan');
INSERT INTO theme (theme_id,name) VALUES (1,'Landscapes'),(2,'Animals'),(3,'Cities'),(4,'Maps'),(5,'Abstract'),(6,'Seaside'),(7,'Sport');
INSERT INTO puzzle (puzzle_id,title,maker_id,piece_count,width_cm,height_cm,difficulty,loan_fee) VALUES
(1,'Harbour at Dawn',1,1000,68,49,'Medium',3.5),(2,'Fox in the Garden',1,500,48,34,'Easy',2.5),(3,'Alpine Meadow',2,2000,96,68,'Hard',5),
(4,'Night Tram',2,1000,50,70,'Medium',3.5),(5,'Atlas of Winds',2,5000,153,101,'Hard',8),(6,'Moose Crossing',3,750,60,45,'Easy',3),
(7,'Frozen Lake',3,1500,84,58,'Hard',4.5),(8,'Shades of Plum',4,1000,60,60,'Hard',4),(9,'Spiral Study',4,600,52,52,'Medium',3),
(10,'Moss Garden',5,1000,51,73,'Medium',4),(11,'Lantern Alley',5,300,26,38,'Easy',2),(12,'Puffin Parade',1,100,36,24,'Easy',1.5),
(13,'Old Canal Chart',1,1500,85,60,'Medium',4.5),(14,'Rooftops by Night',2,3000,121,80,'Hard',6.5),(15,'Otter Bay',3,500,49,36,'Easy',2.5),
(16,'Market Square',1,1000,69,48,'Medium',3.5),(17,'Cranes in Snow',5,2000,73,102,'Hard',5.5),(18,'Beach Huts',1,250,40,28,'Easy',2),
(19,'Plain White',4,1200,72,54,'Hard',4),(20,'Prairie Storm',3,1000,67,47,'Medium',3.5);
INSERT INTO puzzle_theme (puzzle_id,theme_id) VALUES (1,6),(1,1),(2,2),(3,1),(4,3),(5,4),(6,2),(6,1),(7,1),(8,5),(9,5),(10,1),(11,3),(12,2),(12,6),(13,4),(13,3),(14,3),(15,2),(15,6),(15,1),(16,3),(17,2),(18,6),(19,5),(20,1);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<49)
INSERT INTO copy (copy_id,puzzle_id,condition,missing_pieces) SELECT i,CASE WHEN i>47 THEN i-29 WHEN i<=18 THEN i ELSE 1+i*i%59%18 END,
CASE WHEN i%6=0 THEN 'Worn' WHEN i%4=1 THEN 'Excellent' ELSE 'Good' END,CASE WHEN i%6=0 THEN 1+i%5 ELSE 0 END FROM n;
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<520),
d AS (SELECT i,datetime('2023-11-01 10:00:00','+'||(i*695/520)||' days','+'||(i*53%420)||' minutes') x FROM n WHERE i*i%71%7<>3)
INSERT INTO loan (copy_id,member_id,staff_id,borrowed_at,due_at,returned_at)
SELECT 1+i*13%47,1+(i*i*3+i*7)%307%37,2+i*i%43%3,x,datetime(x,'+21 days'),
CASE WHEN i>503 OR i IN (488,493,497) THEN NULL ELSE datetime(x,'+'||(6+i*11%20)||' days') END FROM d;
INSERT INTO payment (loan_id,amount,method,paid_at)
SELECT loan_id,loan_fee+CASE WHEN returned_at>due_at THEN 1.5 ELSE 0 END,CASE WHEN loan_id%7<4 THEN 'Card' WHEN loan_id%7<6 THEN 'Cash' ELSE 'Voucher' END,returned_at
FROM loan JOIN copy USING (copy_id) JOIN puzzle USING (puzzle_id) WHERE returned_at IS NOT NULL ORDER BY returned_at;
