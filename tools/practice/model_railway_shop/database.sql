-- Buffer Stop Models, a model railway shop with a counter and mail order. All names are invented.
CREATE TABLE Country (CountryId INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE Customer (CustomerId INTEGER PRIMARY KEY, FirstName TEXT NOT NULL, LastName TEXT NOT NULL, Email TEXT, City TEXT NOT NULL, CountryId INTEGER NOT NULL REFERENCES Country(CountryId), IsClubMember BOOLEAN NOT NULL);
CREATE TABLE Employee (EmployeeId INTEGER PRIMARY KEY, FirstName TEXT NOT NULL, LastName TEXT NOT NULL, Position TEXT NOT NULL, DateOfBirth DATE NOT NULL, HireDate DATE NOT NULL, ManagerId INTEGER REFERENCES Employee(EmployeeId));
CREATE TABLE Manufacturer (ManufacturerId INTEGER PRIMARY KEY, Name TEXT NOT NULL, FoundedYear INTEGER NOT NULL);
CREATE TABLE Category (CategoryId INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE Scale (ScaleId INTEGER PRIMARY KEY, Name TEXT NOT NULL, GaugeMm REAL NOT NULL);
CREATE TABLE Product (ProductId INTEGER PRIMARY KEY, Name TEXT NOT NULL UNIQUE, ManufacturerId INTEGER NOT NULL REFERENCES Manufacturer(ManufacturerId), CategoryId INTEGER NOT NULL REFERENCES Category(CategoryId), ScaleId INTEGER NOT NULL REFERENCES Scale(ScaleId), LengthMm INTEGER NOT NULL, Price NUMERIC NOT NULL, StockQuantity INTEGER NOT NULL, IsDiscontinued BOOLEAN NOT NULL);
CREATE TABLE Sale (SaleId INTEGER PRIMARY KEY, CustomerId INTEGER NOT NULL REFERENCES Customer(CustomerId), EmployeeId INTEGER NOT NULL REFERENCES Employee(EmployeeId), SaleDate DATETIME NOT NULL, Channel TEXT NOT NULL, TotalAmount NUMERIC NOT NULL);
CREATE TABLE SaleLine (SaleLineId INTEGER PRIMARY KEY, SaleId INTEGER NOT NULL REFERENCES Sale(SaleId), ProductId INTEGER NOT NULL REFERENCES Product(ProductId), Quantity INTEGER NOT NULL, UnitPrice NUMERIC NOT NULL);
CREATE TABLE Repair (RepairId INTEGER PRIMARY KEY, CustomerId INTEGER NOT NULL REFERENCES Customer(CustomerId), EmployeeId INTEGER NOT NULL REFERENCES Employee(EmployeeId), Fault TEXT NOT NULL, ReceivedDate DATE NOT NULL, CompletedDate DATE, QuotedAmount NUMERIC NOT NULL, ChargedAmount NUMERIC);
INSERT INTO Country VALUES (1,'United Kingdom'),(2,'Germany'),(3,'Australia'),(4,'Switzerland');
INSERT INTO Customer VALUES
(1,'Arthur','Penwarden','arthur.p@example.com','York',1,1),(2,'Moira','Gathercliff','moira.g@example.com','Derby',1,0),
(3,'Klaus','Rennewald','klaus.r@example.com','Bremen',2,1),(4,'Dennis','Oakshaw',NULL,'York',1,1),
(5,'Tess','Warrabrook','tess.w@example.com','Hobart',3,0),(6,'Urs','Brennwyl','urs.b@example.com','Chur',4,1),
(7,'Sanjay','Mirwani','sanjay.m@example.com','Swindon',1,0),(8,'Heike','Dornfels','heike.d@example.com','Kassel',2,0),
(9,'Colin','Thrupwell',NULL,'Derby',1,1),(10,'Wendy','Larchmere','wendy.l@example.com','York',1,0),
(11,'Lachlan','Pardey','lachlan.p@example.com','Adelaide',3,1),(12,'Gwen','Maddrick','gwen.m@example.com','Swindon',1,0),
(13,'Jonas','Ebertal','jonas.e@example.com','Bremen',2,0),(14,'Felix','Starbrook','felix.s@example.com','York',1,1),
(15,'Regula','Amstetter','regula.a@example.com','Basel',4,0),(16,'Ivor','Blaenant','ivor.b@example.com','Derby',1,0),
(17,'Nadia','Fernsby','nadia.f@example.com','Crewe',1,1),(18,'Hugh','Collerton',NULL,'Crewe',1,0),(19,'Petra','Lindhorn','petra.l@example.com','Kassel',2,0);
INSERT INTO Employee VALUES
(1,'Gordon','Haverill','Owner','1959-03-11','2008-04-01',NULL),(2,'Lucy','Brandreth','Shop Manager','1981-07-24','2015-09-14',1),
(3,'Imran','Selwick','Sales Assistant','1994-12-05','2020-02-17',2),(4,'Polly','Garthorne','Sales Assistant','2000-05-29','2021-10-04',2),
(5,'Walter','Ruddlow','Technician','1955-09-16','2012-01-09',1),(6,'Mei','Tarrance','Technician','1991-02-08','2021-03-22',5);
INSERT INTO Manufacturer VALUES (1,'Brasswick',1952),(2,'Kleinspur',1967),(3,'Fishplate Works',1988),(4,'Tinyshire',2004),(5,'Alpenlok',1974);
INSERT INTO Category VALUES (1,'Locomotives'),(2,'Coaches'),(3,'Wagons'),(4,'Track'),(5,'Buildings');
INSERT INTO Scale VALUES (1,'OO',16.5),(2,'N',9),(3,'HO',16.5),(4,'TT',12);
INSERT INTO Product VALUES
(1,'Moorland Steam Express',1,1,1,292,219.5,6,0),(2,'Dockyard Diesel Shunter',1,1,1,118,94,11,0),(3,'Valley Steam Tank',2,1,2,72,129.75,4,0),
(4,'Summit Electric',5,1,3,214,284,2,0),(5,'Branch Line Railcar',2,1,4,176,158.5,0,1),(6,'Teak Dining Car',1,2,1,258,52.5,14,0),
(7,'Panorama Coach',5,2,3,303,68.25,9,0),(8,'Midnight Sleeper',2,2,2,141,37,17,0),(9,'Coal Hopper',1,3,1,96,18.5,42,0),
(10,'Milk Tanker',1,3,1,104,23.75,0,0),(11,'Timber Flat',5,3,3,162,31,21,0),(12,'Brake Van',2,3,2,54,16.25,13,1),
(13,'Flexible Rail',3,4,1,914,5.5,260,0),(14,'Left Hand Point',3,4,1,168,14.75,58,0),(15,'Diamond Crossing',3,4,2,127,12,33,0),
(16,'Country Station Kit',4,5,1,340,42,8,0),(17,'Signal Box Kit',4,5,2,60,15.25,19,0),(18,'Engine Shed Kit',4,5,4,225,34.5,7,0),
(19,'Water Tower',4,5,3,85,21,12,0),(20,'Snowplough Wagon',5,3,4,99,46.5,3,1);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<400)
INSERT INTO Sale SELECT i,1+(i*i*5+i*11)%223%17,2+(i*i+i)%67%3,datetime('2022-01-04 09:30:00','+'||(i*1040/400)||' days','+'||(i*71%450)||' minutes'),
CASE WHEN i%9<4 THEN 'Counter' WHEN i%9<7 THEN 'Online' ELSE 'Phone' END,0 FROM n;
WITH k(j) AS (VALUES (0),(1),(2),(3))
INSERT INTO SaleLine (SaleId,ProductId,Quantity,UnitPrice)
SELECT SaleId,ProductId,1+(SaleId*5+j*3)%13%CASE CategoryId WHEN 1 THEN 2 WHEN 4 THEN 12 ELSE 4 END,Price
FROM Sale JOIN k ON j<=SaleId*5%17%4 JOIN Product ON ProductId=1+(SaleId*SaleId%131+j*7)%18 ORDER BY SaleId,j;
UPDATE Sale SET TotalAmount=(SELECT SUM(Quantity*UnitPrice) FROM SaleLine WHERE SaleLine.SaleId=Sale.SaleId);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<60),
d AS (SELECT i,date('2023-01-09','+'||(i*11)||' days') x,20+i*7%12*5 q FROM n)
INSERT INTO Repair SELECT i,1+i*i%73%14,5+i%5%2,CASE i*i%29%4 WHEN 0 THEN 'Burnt motor' WHEN 1 THEN 'Split gear' WHEN 2 THEN 'Dead decoder' ELSE 'Broken coupling' END,
x,CASE WHEN i<57 THEN date(x,'+'||(3+i*5%19)||' days') END,q,CASE WHEN i<57 THEN q+(i%6=0)*12.5-(i%11=0)*5 END FROM d;
