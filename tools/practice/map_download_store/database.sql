-- An online shop for downloadable maps. All names are invented. Records end on 2026-09-30.
CREATE TABLE Country (Id INTEGER PRIMARY KEY, Name TEXT, Continent TEXT);
INSERT INTO Country VALUES (1,'Austria','Europe'),(2,'Canada','North America'),(3,'Chile','South America'),(4,'Iceland','Europe'),(5,'New Zealand','Oceania'),(6,'Spain','Europe'),(7,'Nepal','Asia');
CREATE TABLE Region (Id INTEGER PRIMARY KEY, Name TEXT, CountryId INTEGER REFERENCES Country(Id));
INSERT INTO Region VALUES (1,'Tyrol',1),(2,'Yukon',2),(3,'Patagonia',3),(4,'Westfjords',4),(5,'Otago',5),(6,'Asturias',6),(7,'Andalusia',6),(8,'Mustang',7);
CREATE TABLE Publisher (Id INTEGER PRIMARY KEY, Name TEXT, CountryId INTEGER REFERENCES Country(Id), RoyaltyPercent INTEGER);
INSERT INTO Publisher VALUES (1,'Gratlinie',1,45),(2,'True Bearing',2,40),(3,'Cartas del Sur',3,50),(4,'Kea Survey',5,35);
CREATE TABLE Activity (Id INTEGER PRIMARY KEY, Name TEXT);
INSERT INTO Activity VALUES (1,'Hiking'),(2,'Cycling'),(3,'Ski Touring'),(4,'Paddling'),(5,'Driving');
CREATE TABLE Map (Id INTEGER PRIMARY KEY, Title TEXT, RegionId INTEGER REFERENCES Region(Id), PublisherId INTEGER REFERENCES Publisher(Id), Format TEXT, SizeMb INTEGER, Price NUMERIC, ReleasedOn DATE);
INSERT INTO Map VALUES (1,'High Hut Trails',1,1,'GeoPDF',210,9.99,'2021-05-04'),(2,'Winter Ridges',1,1,'MBTiles',640,14.5,'2022-11-15'),(3,'Gold River Routes',2,2,'GeoPDF',155,7.5,'2020-06-09'),(4,'Icefield Circuit',3,3,'MBTiles',1240,18,'2023-01-20'),(5,'Southern Gravel Roads',3,3,'GPX',12,4.99,'2022-03-01'),(6,'Fjord Coast Atlas',4,2,'MBTiles',1580,24,'2023-06-13'),(7,'Lakes and Rail Trails',5,4,'GeoPDF',185,8.25,'2021-10-26'),(8,'Green Coast Walks',6,3,'GPX',8,3.5,'2019-04-17'),(9,'White Village Loops',7,3,'GeoPDF',96,6.75,'2022-08-30'),(10,'Alpine Pass Rides',1,1,'GPX',15,5.5,'2023-04-11'),(11,'Braided River Guide',5,4,'MBTiles',430,12,'2020-12-08'),(12,'Tundra Highway',2,2,'GeoPDF',320,10.5,'2026-09-22');
CREATE TABLE MapActivity (MapId INTEGER REFERENCES Map(Id), ActivityId INTEGER REFERENCES Activity(Id), PRIMARY KEY (MapId, ActivityId));
INSERT INTO MapActivity VALUES (1,1),(2,3),(3,4),(3,1),(4,1),(5,2),(5,5),(6,5),(6,4),(6,1),(7,2),(8,1),(9,2),(9,1),(10,2),(11,4),(12,5);
CREATE TABLE Agent (Id INTEGER PRIMARY KEY, FirstName TEXT, LastName TEXT, Title TEXT, HiredOn DATE, LeadId INTEGER REFERENCES Agent(Id));
INSERT INTO Agent VALUES (1,'Vera','Ostrand','Head of Support','2019-02-04',NULL),(2,'Malik','Denholt','Senior Agent','2020-07-13',1),(3,'Pia','Corvin','Agent','2022-01-10',2),(4,'Teo','Brandis','Agent','2023-03-06',2);
CREATE TABLE Account (Id INTEGER PRIMARY KEY, FirstName TEXT, LastName TEXT, Email TEXT, CountryId INTEGER REFERENCES Country(Id), SignedUpOn DATE, IsPremium BOOLEAN);
INSERT INTO Account VALUES (1,'Lukas','Aigner','lukas@berg.example',1,'2022-01-14',1),(2,'Renee','Thibault','renee@maple.example',2,'2021-06-02',0),(3,'Ximena','Prado','xime@sur.example',3,'2023-02-19',1),(4,'Hrafn','Steinsson','hrafn@post.example',4,'2022-09-07',0),(5,'Tui','Harland','tui@post.example',5,'2020-11-23',1),(6,'Marta','Olmedo','marta@sur.example',6,'2023-05-30',0),(7,'Cole','Winslade','cole@maple.example',2,'2022-04-12',0),(8,'Steffi','Moosbrand','steffi@berg.example',1,'2021-08-25',0),(9,'Iker','Zabala','iker@post.example',6,'2023-07-03',1),(10,'Joy','Pemberley','joy@maple.example',2,'2022-12-16',1),(11,'Angus','Rell','angus@post.example',5,'2023-03-09',0),(12,'Nuria','Casal','nuria@sur.example',6,'2026-08-11',0);
CREATE TABLE Purchase (Id INTEGER PRIMARY KEY, AccountId INTEGER REFERENCES Account(Id), MapId INTEGER REFERENCES Map(Id), PurchasedOn DATE, PricePaid NUMERIC, Platform TEXT, CouponCode TEXT, Rating INTEGER);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<480)
INSERT INTO Purchase SELECT i, 1+(i*i*5+i*2)%233%25%11, m.Id, date('2026-09-30','-'||((480-i)*2+i*i%59*(480-i)/210)||' days'), m.Price-CASE WHEN i%7=0 THEN 2 WHEN i%11=0 THEN 1 ELSE 0 END, CASE WHEN i*i%29<14 THEN 'web' WHEN i%3=0 THEN 'Android' ELSE 'iOS' END, CASE WHEN i%7=0 THEN 'SUMMIT2' WHEN i%11=0 THEN 'TRAIL1' END, CASE WHEN i%3<>1 THEN 5-i*i%43%11%5 END FROM n JOIN Map m ON m.Id=1+(i*i*3+i)%197%26%11;
CREATE TABLE Download (Id INTEGER PRIMARY KEY, PurchaseId INTEGER REFERENCES Purchase(Id), DownloadedOn DATE, DurationSeconds INTEGER, Succeeded BOOLEAN);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<590)
INSERT INTO Download SELECT i, p.Id, min('2026-09-30',date(p.PurchasedOn,'+'||(i*i%17)||' days')), 4+i*97%601, i*i%53>5 FROM n JOIN Purchase p ON p.Id=1+i*7%480 WHERE p.Id%41<>0;
CREATE TABLE Ticket (Id INTEGER PRIMARY KEY, AccountId INTEGER REFERENCES Account(Id), AgentId INTEGER REFERENCES Agent(Id), Topic TEXT, OpenedOn DATE, ClosedOn DATE);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<150), d AS (SELECT i, date('2026-09-28','-'||((150-i)*7+i*i%5)||' days') t FROM n)
INSERT INTO Ticket SELECT i, 1+i*i%103%23%10, 2+i*i%71%7%3, CASE WHEN i*i%31<15 THEN 'download' WHEN i%3=0 THEN 'login' ELSE 'billing' END, t, CASE WHEN i%29=0 OR i>147 THEN NULL ELSE date(t,'+'||(i*i%13)||' days') END FROM d;
