-- The box office of a theatre with three stages. All names are invented. Records end on 2026-05-31.
CREATE TABLE venue (id INTEGER PRIMARY KEY, name TEXT, capacity INTEGER);
INSERT INTO venue VALUES (1,'Main House',420),(2,'Studio',110),(3,'Courtyard',180);
CREATE TABLE genre (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO genre VALUES (1,'Drama'),(2,'Comedy'),(3,'Musical'),(4,'Family'),(5,'Thriller');
CREATE TABLE playwright (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, country TEXT, birth_year INTEGER);
INSERT INTO playwright VALUES (1,'Orla','Keaveney','Ireland',1971),(2,'Desmond','Achterberg','England',1946),(3,'Yewande','Folarin','Nigeria',1985),(4,'Bryn','Maddocks','Wales',1962),(5,'Clara','Szeles','Hungary',1990);
CREATE TABLE production (id INTEGER PRIMARY KEY, title TEXT, playwright_id INTEGER REFERENCES playwright(id), genre_id INTEGER REFERENCES genre(id), running_minutes INTEGER, minimum_age INTEGER, budget INTEGER);
INSERT INTO production VALUES (1,'The Salt Widow',1,1,165,14,48000),(2,'Two Left Shoes',2,2,110,8,22000),(3,'Lagos Nights',3,3,190,10,95000),(4,'The Badger King',4,4,70,3,18000),(5,'Last Train to Tenby',4,5,125,12,26000),(6,'A House of Clocks',2,1,205,15,54000),(7,'Kindly Leave',1,2,95,11,15000),(8,'Night Porter Blues',3,3,150,13,71000),(9,'Small Dragons',4,4,55,4,9000),(10,'Glass Orchard',5,1,135,16,31000);
CREATE TABLE performance (id INTEGER PRIMARY KEY, production_id INTEGER REFERENCES production(id), venue_id INTEGER REFERENCES venue(id), performance_date TEXT, session TEXT, captioned INTEGER);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<160)
INSERT INTO performance SELECT i, 1+i*i%113%21%9, 1+i*i%59%7%3, date('2026-05-31','-'||((160-i)*13/2+i*i%19*(160-i)/60)||' days'), CASE WHEN i*i%17<5 THEN 'matinee' ELSE 'evening' END, i%7=0 FROM n;
CREATE TABLE clerk (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, title TEXT, hired TEXT, reports_to INTEGER REFERENCES clerk(id));
INSERT INTO clerk VALUES (1,'Hester','Quine','Box Office Manager','2012-09-03',NULL),(2,'Marlon','Eze','Supervisor','2017-01-16',1),(3,'Poppy','Strachan','Ticket Clerk','2021-10-04',2),(4,'Ezra','Lindop','Ticket Clerk','2023-02-20',2),(5,'Wanda','Birtles','Groups Officer','2019-06-10',1);
CREATE TABLE patron (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, city TEXT, email TEXT, membership TEXT, joined TEXT);
INSERT INTO patron VALUES (1,'Agnes','Thorold','Ludlow','agnes@post.example','gold','2016-03-08'),(2,'Barney','Iqbal','Hereford','barney@post.example',NULL,'2021-11-19'),(3,'Celine','Marwood','Ludlow',NULL,'silver','2019-05-27'),(4,'Dafydd','Rees','Brecon','dafydd@post.example',NULL,'2022-08-13'),(5,'Esme','Tolliver','Worcester','esme@post.example','gold','2018-01-30'),(6,'Frank','Odell','Hereford','frank@post.example','silver','2020-09-05'),(7,'Gilly','Hart','Ludlow','gilly@post.example',NULL,'2023-02-14'),(8,'Hamid','Sorour','Shrewsbury',NULL,'silver','2022-04-01'),(9,'Ivy','Lockhart','Worcester','ivy@post.example',NULL,'2017-12-12'),(10,'Jude','Amory','Hereford','jude@post.example','gold','2023-01-06'),(11,'Kath','Bevan','Ludlow','kath@post.example',NULL,'2020-06-22'),(12,'Leo','Santini','Shrewsbury','leo@post.example',NULL,'2026-04-17');
CREATE TABLE seating_area (id INTEGER PRIMARY KEY, name TEXT, standard_price REAL);
INSERT INTO seating_area VALUES (1,'Stalls',32),(2,'Circle',26.5),(3,'Balcony',15),(4,'Box',48);
CREATE TABLE booking (id INTEGER PRIMARY KEY, patron_id INTEGER REFERENCES patron(id), performance_id INTEGER REFERENCES performance(id), clerk_id INTEGER REFERENCES clerk(id), booking_date TEXT, channel TEXT, collected_date TEXT);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<400)
INSERT INTO booking SELECT i, 1+(i*i*3+i)%239%25%11, p.id, CASE WHEN i%5>1 THEN 1+i*i%97%12%5 END, date(performance_date,'-'||(i*i%43)||' days'), CASE WHEN i%5<2 THEN 'online' WHEN i%3=0 THEN 'phone' ELSE 'counter' END, CASE WHEN i%33<>0 THEN performance_date END FROM n JOIN performance p ON p.id=160-(i*i*7+i*i*i)%401%160;
CREATE TABLE booking_line (id INTEGER PRIMARY KEY, booking_id INTEGER REFERENCES booking(id), seating_area_id INTEGER REFERENCES seating_area(id), ticket_type TEXT, quantity INTEGER, price REAL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<570)
INSERT INTO booking_line SELECT i, CASE WHEN i<=400 THEN i ELSE 1+i*7%400 END, a.id, CASE WHEN i<=400 THEN 'adult' WHEN i%3=0 THEN 'child' ELSE 'concession' END, 1+i*i%37%6, standard_price-CASE WHEN i>400 THEN 6 ELSE 0 END FROM n JOIN seating_area a ON a.id=1+i*i%79%11%4;
CREATE TABLE donation (id INTEGER PRIMARY KEY, patron_id INTEGER REFERENCES patron(id), donated_on TEXT, amount REAL);
INSERT INTO donation VALUES (1,1,'2023-12-04',250),(2,5,'2024-02-19',100),(3,1,'2024-11-30',400),(4,6,'2024-12-15',35),(5,10,'2025-03-22',150),(6,9,'2025-07-08',20),(7,5,'2025-12-01',320),(8,1,'2026-01-12',180),(9,3,'2026-05-09',60);
