-- Guyline Gear Library, which lends camping gear for a fee from three depots. All names are invented.
CREATE TABLE Regions (Id INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE Towns (Id INTEGER PRIMARY KEY, Name TEXT NOT NULL, RegionId INTEGER NOT NULL REFERENCES Regions(Id));
CREATE TABLE Addresses (Id INTEGER PRIMARY KEY, Street TEXT NOT NULL, TownId INTEGER NOT NULL REFERENCES Towns(Id));
CREATE TABLE Depots (Id INTEGER PRIMARY KEY, Name TEXT NOT NULL, FloorAreaSqm INTEGER NOT NULL, AddressId INTEGER NOT NULL REFERENCES Addresses(Id));
CREATE TABLE Staff (Id INTEGER PRIMARY KEY, Forename TEXT NOT NULL, Surname TEXT NOT NULL, Role TEXT NOT NULL, HireDate DATE NOT NULL, SupervisorId INTEGER REFERENCES Staff(Id), DepotId INTEGER NOT NULL REFERENCES Depots(Id), AddressId INTEGER NOT NULL REFERENCES Addresses(Id));
CREATE TABLE Borrowers (Id INTEGER PRIMARY KEY, Forename TEXT NOT NULL, Surname TEXT NOT NULL, Phone TEXT, BirthDate DATE NOT NULL, JoinDate DATE NOT NULL, IsStudent INTEGER NOT NULL CHECK (IsStudent IN (0,1)), AddressId INTEGER NOT NULL REFERENCES Addresses(Id));
CREATE TABLE Brands (Id INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE Categories (Id INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE Models (Id INTEGER PRIMARY KEY, Name TEXT NOT NULL, BrandId INTEGER NOT NULL REFERENCES Brands(Id), CategoryId INTEGER NOT NULL REFERENCES Categories(Id), SeasonRating TEXT CHECK (SeasonRating IN ('2S','3S','4S')), WeightGrams INTEGER NOT NULL, DailyRate NUMERIC NOT NULL, Deposit NUMERIC NOT NULL);
CREATE TABLE Tags (Id INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE ModelTags (ModelId INTEGER NOT NULL REFERENCES Models(Id), TagId INTEGER NOT NULL REFERENCES Tags(Id), PRIMARY KEY (ModelId, TagId));
CREATE TABLE Items (Id INTEGER PRIMARY KEY, ModelId INTEGER NOT NULL REFERENCES Models(Id), DepotId INTEGER NOT NULL REFERENCES Depots(Id), ConditionGrade TEXT NOT NULL CHECK (ConditionGrade IN ('A','B','C','D')), PurchaseDate DATE NOT NULL, PurchaseCost NUMERIC NOT NULL, RetiredDate DATE);
CREATE TABLE Loans (Id INTEGER PRIMARY KEY, ItemId INTEGER NOT NULL REFERENCES Items(Id), BorrowerId INTEGER NOT NULL REFERENCES Borrowers(Id), IssuedById INTEGER NOT NULL REFERENCES Staff(Id), LoanDate DATE NOT NULL, DueDate DATE NOT NULL, ReturnDate DATE);
CREATE TABLE Payments (Id INTEGER PRIMARY KEY, LoanId INTEGER NOT NULL REFERENCES Loans(Id), PaymentDate DATE NOT NULL, Amount NUMERIC NOT NULL, Method TEXT NOT NULL);
CREATE TABLE Repairs (Id INTEGER PRIMARY KEY, ItemId INTEGER NOT NULL REFERENCES Items(Id), RepairedById INTEGER NOT NULL REFERENCES Staff(Id), RepairDate DATE NOT NULL, LabourMinutes INTEGER NOT NULL, Cost NUMERIC NOT NULL);

INSERT INTO Regions VALUES (1,'North Fells'),(2,'Lakeshore'),(3,'South Downland');
INSERT INTO Towns VALUES (1,'Skelbridge',1),(2,'Merewater',2),(3,'Chalkney',3),(4,'Garsthwaite',1),(5,'Ullerby',2),(6,'Pevering',3),(7,'Hawkrigg',1);
WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n+1 FROM s WHERE n<63)
INSERT INTO Addresses SELECT n,(n*11%73+1)||CASE n%4 WHEN 0 THEN ' Drovers Way' WHEN 1 THEN ' Slate Row' WHEN 2 THEN ' Beck Side' ELSE ' Orchard Rise' END,CASE WHEN n<4 THEN n ELSE (n*n*3+n)%71%7+1 END FROM s;
INSERT INTO Depots VALUES (1,'Old Mill',240,1),(2,'Boathouse',165,2),(3,'Tithe Barn',310,3);
INSERT INTO Staff VALUES (1,'Rhona','Maddock','General Manager','2016-02-08',NULL,1,4),(2,'Alec','Thirlby','Depot Lead','2017-05-22',1,1,5),(3,'Nadia','Crossfell','Depot Lead','2018-03-05',1,2,6),(4,'Emeka','Stroud','Depot Lead','2021-04-12',1,3,7),(5,'Polly','Garnett','Assistant','2022-06-20',2,1,8),(6,'Sami','Oakden','Assistant','2021-09-06',3,2,9),(7,'Wilf','Harker','Assistant','2023-01-03',4,3,10),(8,'Greer','Lomax','Technician','2019-11-18',2,1,11),(9,'Anton','Reeve','Technician','2022-10-10',2,1,12);
WITH RECURSIVE s(n) AS (SELECT 0 UNION ALL SELECT n+1 FROM s WHERE n<49),
f(i,v) AS (VALUES (0,'Abel'),(1,'Bryony'),(2,'Conor'),(3,'Delia'),(4,'Esme'),(5,'Fraser'),(6,'Gita'),(7,'Hamish'),(8,'Imogen'),(9,'Jude'),(10,'Kasia'),(11,'Leon')),
l(i,v) AS (VALUES (0,'Nettleton'),(1,'Orchardson'),(2,'Penhale'),(3,'Rudkin'),(4,'Selwood'),(5,'Tranter'),(6,'Udall'),(7,'Varley'),(8,'Winslade'),(9,'Yelland'),(10,'Zeller'),(11,'Mabey'),(12,'Lorimer'))
INSERT INTO Borrowers SELECT n+1,f.v,l.v,CASE WHEN n%8<>6 THEN '07700 900'||(100+n*17) END,date('1958-04-09','+'||(n*23%53*321)||' days'),date('2019-06-03','+'||(n*26)||' days'),n*23%53>41,n+13 FROM s JOIN f ON f.i=n%12 JOIN l ON l.i=n%13;
INSERT INTO Brands VALUES (1,'Stormcairn'),(2,'Ridge and Fell'),(3,'Tarnlight'),(4,'Wanderoak'),(5,'Kettlecrag');
INSERT INTO Categories VALUES (1,'Tents'),(2,'Sleeping Bags'),(3,'Stoves'),(4,'Rucksacks'),(5,'Lanterns'),(6,'Sleeping Mats');
INSERT INTO Models VALUES (1,'RIDGE SOLO',1,1,'3S',1250,7,60),(2,'STORM DOME',1,1,'4S',3400,12.5,120),(3,'MEADOW LODGE',4,1,'2S',11800,16,150),(4,'FELL TUNNEL',2,1,'3S',2900,9.5,80),(5,'WEEKENDER',4,1,'2S',4100,6.5,40),(6,'POLAR NEST',1,2,'4S',1650,6,70),(7,'TARN DOWN',3,2,'3S',880,5,50),(8,'CUB COCOON',4,2,'2S',720,2.5,15),(9,'DOZY HOLLOW',2,2,'3S',1400,3.5,25),(10,'POCKET FLAME',5,3,NULL,95,2.25,20),(11,'TWIN HOB',5,3,NULL,3800,4.5,35),(12,'STORM KETTLE PRO',5,3,NULL,640,3.25,30),(13,'RIDGE HAULER',2,4,NULL,2100,5.5,45),(14,'DAY RAMBLER',2,4,NULL,780,2.75,20),(15,'LONG WAY',1,4,NULL,1900,5.25,55),(16,'GLOW JAR',3,5,NULL,210,1.25,10),(17,'STORM BEACON',3,5,NULL,560,2,15),(18,'MOSS BED',4,6,'2S',1500,1.75,10),(19,'AIR LEDGE',3,6,'3S',430,3,30),(20,'FROST SHIELD',1,6,'4S',690,4,40),(21,'SUMMIT BIVVY',1,1,'4S',810,8,75),(22,'CAMP OVEN',5,3,NULL,6200,7.5,65);
INSERT INTO Tags VALUES (1,'Ultralight'),(2,'Family'),(3,'Waterproof'),(4,'Festival'),(5,'Expedition');
INSERT INTO ModelTags SELECT Id,1 FROM Models WHERE Id IN (1,7,10,19,21) UNION SELECT Id,2 FROM Models WHERE Id IN (3,8,11,22) UNION SELECT Id,3 FROM Models WHERE Id IN (1,2,3,4,15,17,21) UNION SELECT Id,4 FROM Models WHERE Id IN (5,16,18) UNION SELECT Id,5 FROM Models WHERE Id IN (2,6,13,15,20,21);
WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n+1 FROM s WHERE n<104)
INSERT INTO Items SELECT n,m.Id,n*19%47%7%3+1,substr('AABBBCCD',n*n%53%8+1,1),date('2020-02-03','+'||(n*10)||' days'),Deposit*2+n*7%31,CASE WHEN n%21=0 THEN date('2025-09-08','+'||(n/21)||' days') END FROM s JOIN Models m ON m.Id=CASE WHEN n<21 THEN n WHEN n>102 THEN 21 ELSE n*n*5%107%20+1 END;
WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n+1 FROM s WHERE n<690),
r AS (SELECT n,date('2023-02-01','+'||(n*8/5-n*n/3700)||' days') d,2+n*n%61%7 k FROM s)
INSERT INTO Loans SELECT n,i.Id,min((n*n*17+n*5)%991%47,n*41%691%67)+1,DepotId+CASE WHEN n*n%13<4 THEN 1 ELSE 4 END,d,date(d,'+'||k||' days'),CASE WHEN n<681 AND n NOT IN (659,671) THEN date(d,'+'||(k+CASE WHEN n*n%43<7 THEN 1+n%3 WHEN n%5=0 THEN -1 ELSE 0 END)||' days') END FROM r JOIN Items i ON i.Id=(n*29+n/97*3)%97+1 WHERE RetiredDate IS NULL OR d<'2025-08-01';
INSERT INTO Payments (LoanId,PaymentDate,Amount,Method) SELECT l.Id,LoanDate,DailyRate*(julianday(DueDate)-julianday(LoanDate)),CASE WHEN l.Id%7=0 THEN 'Cash' WHEN l.Id%3=0 THEN 'Online' ELSE 'Card' END FROM Loans l JOIN Items i ON i.Id=ItemId JOIN Models m ON m.Id=ModelId WHERE l.Id%113<>0 ORDER BY l.Id;
INSERT INTO Payments (LoanId,PaymentDate,Amount,Method) SELECT Id,ReturnDate,3*(julianday(ReturnDate)-julianday(DueDate)),'Card' FROM Loans WHERE ReturnDate>DueDate;
INSERT INTO Repairs (ItemId,RepairedById,RepairDate,LabourMinutes,Cost) SELECT ItemId,8+(Id%3=0),date(ReturnDate,'+1 day'),15+Id*7%23*5,4+Id*13%89*0.5 FROM Loans WHERE ReturnDate IS NOT NULL AND Id*Id%83<8;

CREATE VIEW OpenLoansReport AS SELECT l.Id AS LoanId,b.Forename,b.Surname,m.Name AS Model,l.DueDate FROM Loans l JOIN Borrowers b ON b.Id=l.BorrowerId JOIN Items i ON i.Id=l.ItemId JOIN Models m ON m.Id=i.ModelId WHERE l.ReturnDate IS NULL;
CREATE VIEW StockReport AS SELECT i.Id AS ItemId,m.Name AS Model,d.Name AS Depot,i.ConditionGrade FROM Items i JOIN Models m ON m.Id=i.ModelId JOIN Depots d ON d.Id=i.DepotId;
