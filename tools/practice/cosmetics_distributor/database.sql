-- A distributor of cosmetics to pharmacies, spas and shops. All names are invented. Records end on 2024-12-31.
CREATE TABLE Territories (TerritoryID INTEGER PRIMARY KEY, TerritoryName TEXT);
INSERT INTO Territories VALUES (1,'Benelux'),(2,'Nordics'),(3,'Iberia');
CREATE TABLE Reps (RepID INTEGER PRIMARY KEY, GivenName TEXT, FamilyName TEXT, Role TEXT, City TEXT, Joined DATE, AnnualTarget INTEGER, LineManagerID INTEGER REFERENCES Reps(RepID));
INSERT INTO Reps VALUES (1,'Sanne','Verhulst','Commercial Director','Utrecht','2014-02-03',10000,NULL),(2,'Mads','Kolding','Area Manager','Aarhus','2017-08-21',32000,1),(3,'Leonor','Baptista','Area Manager','Porto','2018-04-09',36000,1),(4,'Bram','Oostra','Account Executive','Ghent','2020-10-05',24000,1),(5,'Tuva','Ekland','Account Executive','Malmo','2021-03-15',21000,2),(6,'Pau','Ferrando','Account Executive','Valencia','2021-11-08',19000,3),(7,'Rita','Sequeira','Trainee','Porto','2024-11-04',5000,3);
CREATE TABLE Stockists (StockistID INTEGER PRIMARY KEY, StockistName TEXT, Channel TEXT, ContactName TEXT, City TEXT, Country TEXT, TerritoryID INTEGER REFERENCES Territories(TerritoryID));
INSERT INTO Stockists VALUES (1,'Linde Apotheek','pharmacy','Els Maas','Utrecht','Netherlands',1),(2,'Spa Aurore','spa','Luc Hanot','Namur','Belgium',1),(3,'Glans Beauty','boutique','Ida Roos','Malmo','Sweden',2),(4,'Farmacia Miralles','pharmacy','Nuria Soler','Valencia','Spain',3),(5,'Havblik Spa','spa','Jens Toft','Aarhus','Denmark',2),(6,'Bela Online','webshop','Rui Matos','Lisbon','Portugal',3),(7,'Poeder & Co','boutique','Fleur Smit','Leiden','Netherlands',1),(8,'Perfumeria Alba','boutique','Celia Roig','Seville','Spain',3),(9,'Norrsken Apotek','pharmacy','Ola Hedin','Umea','Sweden',2),(10,'Mooi Beauty Direct','webshop','Daan Kuiper','Ghent','Belgium',1),(11,'Termas do Vale','spa',NULL,'Braga','Portugal',3);
CREATE TABLE Brands (BrandID INTEGER PRIMARY KEY, BrandName TEXT, Country TEXT, CrueltyFree BOOLEAN);
INSERT INTO Brands VALUES (1,'Velisse','France',0),(2,'Haneul Lab','South Korea',1),(3,'Moss & Mallow','Ireland',1),(4,'Rosso Nove','Italy',0);
CREATE TABLE ProductLines (ProductLineID INTEGER PRIMARY KEY, LineName TEXT);
INSERT INTO ProductLines VALUES (1,'Skincare'),(2,'Makeup'),(3,'Fragrance'),(4,'Bath'),(5,'Sun Care');
CREATE TABLE Articles (ArticleID INTEGER PRIMARY KEY, ArticleName TEXT, BrandID INTEGER REFERENCES Brands(BrandID), ProductLineID INTEGER REFERENCES ProductLines(ProductLineID), SizeMl INTEGER, TradePrice REAL, Vegan BOOLEAN);
INSERT INTO Articles VALUES (1,'Dew Serum',2,1,30,17.5,1),(2,'Night Repair Cream',1,1,50,26,0),(3,'Rice Cleanser',2,1,150,8.4,1),(4,'Velvet Lip Tint',4,2,6,7.2,0),(5,'Lash Lift Mascara',4,2,9,9.6,0),(6,'Fig Eau de Parfum',1,3,75,41,1),(7,'Neroli Mist',1,3,100,22,1),(8,'Oat Bath Milk',3,4,300,6.8,1),(9,'Honey Hand Cream',3,4,60,4.9,0),(10,'Daily Shield SPF50',2,5,40,11.3,1),(11,'Silk Foundation',1,2,35,18.9,0),(12,'Aloe After Sun',3,5,200,5.7,1);
CREATE TABLE Batches (BatchID INTEGER PRIMARY KEY, ArticleID INTEGER REFERENCES Articles(ArticleID), ReceivedDate DATE, ExpiryDate DATE, UnitsOnHand INTEGER);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<34)
INSERT INTO Batches SELECT i, 1+i*i%41%12, date('2024-12-20','-'||(i*23)||' days'), date('2024-12-20',(540+i%3*90-i*23)||' days'), 15+i*i*7%389 FROM n;
CREATE TABLE Couriers (CourierID INTEGER PRIMARY KEY, CourierName TEXT, Phone TEXT);
INSERT INTO Couriers VALUES (1,'Pakket Pijl','030 555 0101'),(2,'Boreal Post','040 555 0202'),(3,'Rapido Sul','021 555 0303');
CREATE TABLE TradeOrders (OrderID INTEGER PRIMARY KEY, StockistID INTEGER REFERENCES Stockists(StockistID), RepID INTEGER REFERENCES Reps(RepID), CourierID INTEGER REFERENCES Couriers(CourierID), PlacedDate DATE, SentDate DATE, DeliveredDate DATE);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<250), d AS (SELECT i, date('2024-12-30','-'||((250-i)*4+i*i%47*(250-i)/125)||' days') t FROM n)
INSERT INTO TradeOrders SELECT i, 1+(i*i*7+i*2)%193%23%10, 1+(i*i+i)%107%16%6, 1+i*i%73%7%3, t, CASE WHEN i<248 AND i%83<>0 THEN date(t,'+'||(1+i%4)||' days') END, CASE WHEN i<245 AND i%83<>0 THEN date(t,'+'||(2+i%4+i*i%11)||' days') END FROM d;
CREATE TABLE TradeOrderItems (ItemID INTEGER PRIMARY KEY, OrderID INTEGER REFERENCES TradeOrders(OrderID), ArticleID INTEGER REFERENCES Articles(ArticleID), Units INTEGER, UnitPrice REAL, DiscountPct INTEGER);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<580)
INSERT INTO TradeOrderItems SELECT i, CASE WHEN i<=250 THEN i ELSE 1+(i*i+i*3)%257%250 END, ArticleID, 6+i*i%89, TradePrice, CASE WHEN i%9=0 THEN 15 WHEN i%4=0 THEN 5 ELSE 0 END FROM n JOIN Articles ON ArticleID=1+(i*i*5+i)%229%26%11;
