-- A dry cleaner with three shops. All names are invented. Records end on 2024-08-27.
CREATE TABLE shops (id INTEGER PRIMARY KEY, name TEXT, street TEXT, phone TEXT);
INSERT INTO shops VALUES (1,'Station','4 Signal Row','555-0170'),(2,'Hillcrest','88 Beacon Avenue','555-0171'),(3,'Old Town','17 Cooper Street','555-0172');
CREATE TABLE workers (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, job TEXT, hourly_wage REAL, hired_at TEXT, shop_id INTEGER REFERENCES shops(id), reports_to_id INTEGER REFERENCES workers(id));
INSERT INTO workers VALUES (1,'Soo-jin','Hwang','owner',32,'2006-03-20',1,NULL),(2,'Marco','Bellandi','supervisor',23.5,'2012-10-08',2,1),(3,'Tanya','Rudd','counter clerk',16,'2019-05-13',1,1),(4,'Elias','Haddad','counter clerk',16.75,'2018-01-29',2,2),(5,'Bea','Quintero','counter clerk',15.5,'2021-07-06',3,2),(6,'Walt','Jurek','presser',18.25,'2015-09-14',1,1),(7,'Amina','Sesay','tailor',24,'2023-11-01',2,2);
CREATE TABLE neighborhoods (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO neighborhoods VALUES (1,'Maple Flats'),(2,'Dockside'),(3,'Beacon Hill'),(4,'Westgate');
CREATE TABLE customers (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, phone TEXT, neighborhood_id INTEGER REFERENCES neighborhoods(id), loyalty_member INTEGER, customer_since TEXT);
INSERT INTO customers VALUES (1,'Paula','Renwick','555-0301',1,1,'2015-04-18'),(2,'Victor','Adeyemi','555-0302',3,1,'2018-09-02'),(3,'Grace','Lindgren',NULL,2,0,'2020-02-25'),(4,'Omar','Tahir','555-0304',1,0,'2019-06-11'),(5,'Rita','Castellano','555-0305',4,1,'2012-12-03'),(6,'Stuart','Bly','555-0306',3,0,'2021-03-30'),(7,'Tess','McAvoy','555-0307',1,1,'2017-08-22'),(8,'Ulrich','Dane',NULL,2,0,'2020-10-14'),(9,'Vera','Kowalik','555-0309',3,1,'2016-01-09'),(10,'Wes','McCready','555-0310',1,0,'2021-05-05'),(11,'Ximena','Prado','555-0311',4,0,'2019-11-27'),(12,'Yuri','Belov','555-0312',1,1,'2014-07-16'),(13,'Zoe','Hartnell','555-0313',3,0,'2024-08-10');
CREATE TABLE service_types (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO service_types VALUES (1,'Dry Cleaning'),(2,'Laundry'),(3,'Alterations'),(4,'Specialty');
CREATE TABLE services (id INTEGER PRIMARY KEY, name TEXT, service_type_id INTEGER REFERENCES service_types(id), price REAL, work_minutes INTEGER);
INSERT INTO services VALUES (1,'Two-Piece Suit',1,18.5,45),(2,'Silk Dress',1,16,40),(3,'Winter Coat',1,22,55),(4,'Necktie',1,5.5,12),(5,'Shirt Wash and Press',2,3.75,8),(6,'Duvet',2,29,130),(7,'Table Linen',2,9,25),(8,'Trouser Hem',3,14,30),(9,'Zipper Replacement',3,19.5,50),(10,'Leather Jacket',4,58,200),(11,'Wedding Dress',4,165,360),(12,'Area Rug',4,85,240);
CREATE TABLE tickets (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers(id), shop_id INTEGER REFERENCES shops(id), taken_by INTEGER REFERENCES workers(id), dropped_off TEXT, promised TEXT, picked_up TEXT, express INTEGER, total REAL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<330), d AS (SELECT i,date('2024-08-27','-'||((330-i)*(640-i)/193)||' days') x FROM n)
INSERT INTO tickets SELECT i,i*i%157%12+1,(i*i+i)%29%3+1,i*i%53%4+2,x,date(x,CASE WHEN i%6=0 THEN '+1 day' ELSE '+4 days' END),CASE WHEN i>321 OR i%79=0 THEN NULL ELSE date(x,'+'||(CASE WHEN i%6=0 THEN 1 ELSE 4 END+i*i%7*(i%3))||' days') END,i%6=0,0 FROM d;
UPDATE tickets SET picked_up=NULL WHERE picked_up>'2024-08-27';
CREATE TABLE ticket_items (id INTEGER PRIMARY KEY, ticket_id INTEGER REFERENCES tickets(id), service_id INTEGER REFERENCES services(id), pieces INTEGER, price_each REAL, stain TEXT);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<590)
INSERT INTO ticket_items SELECT i,CASE WHEN i<=330 THEN i ELSE i*i%317+1 END,id,CASE WHEN id>9 THEN 1 WHEN id=5 THEN 3+i%7 ELSE 1+i*i%19%3 END,price,CASE WHEN i%9=0 THEN 'wine' WHEN i%13=0 THEN 'grease' WHEN i%31=0 THEN 'ink' END FROM n JOIN services ON id=(i*i+3*i)%163%11+1;
UPDATE tickets SET total=(SELECT SUM(pieces*price_each) FROM ticket_items WHERE ticket_id=tickets.id);
