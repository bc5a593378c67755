-- Gigglecrate sells recorded comedy sketches as downloads. All names are invented.
CREATE TABLE Troupe (TroupeId INTEGER PRIMARY KEY, Name TEXT NOT NULL, FormedYear INTEGER NOT NULL);
CREATE TABLE Series (SeriesId INTEGER PRIMARY KEY, Title TEXT NOT NULL, TroupeId INTEGER NOT NULL REFERENCES Troupe(TroupeId), ReleaseYear INTEGER NOT NULL);
CREATE TABLE Style (StyleId INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE Format (FormatId INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE Certificate (CertificateCode TEXT PRIMARY KEY, Description TEXT NOT NULL);
CREATE TABLE Sketch (SketchId INTEGER PRIMARY KEY, Title TEXT NOT NULL, SeriesId INTEGER NOT NULL REFERENCES Series(SeriesId), StyleId INTEGER NOT NULL REFERENCES Style(StyleId), FormatId INTEGER NOT NULL REFERENCES Format(FormatId), CertificateCode TEXT NOT NULL REFERENCES Certificate(CertificateCode), DurationMs INTEGER NOT NULL, SizeBytes INTEGER NOT NULL, Price NUMERIC NOT NULL, IsLive INTEGER NOT NULL);
CREATE TABLE Performer (PerformerId INTEGER PRIMARY KEY, FirstName TEXT NOT NULL, LastName TEXT NOT NULL);
CREATE TABLE SketchPerformer (SketchId INTEGER NOT NULL REFERENCES Sketch(SketchId), PerformerId INTEGER NOT NULL REFERENCES Performer(PerformerId), PRIMARY KEY (SketchId, PerformerId));
CREATE TABLE Collection (CollectionId INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE CollectionSketch (CollectionId INTEGER NOT NULL REFERENCES Collection(CollectionId), SketchId INTEGER NOT NULL REFERENCES Sketch(SketchId), PRIMARY KEY (CollectionId, SketchId));
CREATE TABLE Employee (EmployeeId INTEGER PRIMARY KEY, FirstName TEXT NOT NULL, LastName TEXT NOT NULL, JobTitle TEXT NOT NULL, BirthDate DATE NOT NULL, HireDate DATE NOT NULL, ManagerId INTEGER REFERENCES Employee(EmployeeId));
CREATE TABLE Customer (CustomerId INTEGER PRIMARY KEY, FirstName TEXT NOT NULL, LastName TEXT NOT NULL, Email TEXT NOT NULL, City TEXT NOT NULL, Country TEXT NOT NULL, SignupDate DATE NOT NULL, Newsletter INTEGER NOT NULL, AccountRepId INTEGER REFERENCES Employee(EmployeeId));
CREATE TABLE Purchase (PurchaseId INTEGER PRIMARY KEY, CustomerId INTEGER NOT NULL REFERENCES Customer(CustomerId), PurchasedAt DATETIME NOT NULL, BillingCity TEXT NOT NULL, BillingCountry TEXT NOT NULL, Total NUMERIC NOT NULL);
CREATE TABLE PurchaseLine (PurchaseLineId INTEGER PRIMARY KEY, PurchaseId INTEGER NOT NULL REFERENCES Purchase(PurchaseId), SketchId INTEGER NOT NULL REFERENCES Sketch(SketchId), UnitPrice NUMERIC NOT NULL, Quantity INTEGER NOT NULL DEFAULT 1);
CREATE TABLE Review (ReviewId INTEGER PRIMARY KEY, SketchId INTEGER NOT NULL REFERENCES Sketch(SketchId), CustomerId INTEGER NOT NULL REFERENCES Customer(CustomerId), Stars INTEGER NOT NULL, ReviewDate DATE NOT NULL);
INSERT INTO Troupe VALUES (1,'The Damp Biscuits',2006),(2,'Goose Tribunal',2011),(3,'Mild Panic Club',2014),(4,'Pocket Vicar',2003),(5,'The Spare Uncles',2017),(6,'Velvet Forklift',2009),(7,'Soup Emergency',2023);
INSERT INTO Series VALUES (1,'Biscuits at Dawn',1,2015),(2,'Office of Lost Causes',1,2018),(3,'Goose on Trial',2,2016),(4,'Order in the Pond',2,2020),(5,'Panic Stations',3,2019),(6,'Mildly Haunted',3,2021),(7,'Parish Notices',4,2012),(8,'The Vicar Abroad',4,2017),(9,'Uncles Unplugged',5,2021),(10,'Heavy Lifting',6,2014),(11,'Warehouse Nights',6,2020),(12,'Tea and Panic',1,2022);
INSERT INTO Style VALUES (1,'Satire'),(2,'Slapstick'),(3,'Parody'),(4,'Surreal'),(5,'Musical'),(6,'Deadpan');
INSERT INTO Format VALUES (1,'MP3'),(2,'FLAC'),(3,'SD Video'),(4,'HD Video');
INSERT INTO Certificate VALUES ('FAM','Family'),('TN','Teen'),('AD','Adults only');
WITH a(i,w) AS (VALUES (0,'Goose'),(1,'Dentist'),(2,'Vicar'),(3,'Robot'),(4,'Biscuit'),(5,'Pirate'),(6,'Landlord'),(7,'Wizard'),(8,'Penguin'),(9,'Butler'),(10,'Astronaut'),(11,'Plumber')),
b(j,w) AS (VALUES (0,'Interview'),(1,'Wedding'),(2,'Hotline'),(3,'Panic'),(4,'Audition'),(5,'Picnic'),(6,'Refund'),(7,'Seminar'),(8,'Alibi'),(9,'Holiday')),
x AS (SELECT i*10+j+1 k,a.w||' '||b.w t FROM a,b), y AS (SELECT k,t,(k*k*53+k*17)%997 h,62000+k*7919%431*1013 ms FROM x)
INSERT INTO Sketch SELECT k,t,h%12+1,h/12%6+1,h/7%4+1,CASE WHEN h%7<3 THEN 'FAM' WHEN h%7<5 THEN 'TN' ELSE 'AD' END,ms,ms*CASE h/7%4 WHEN 0 THEN 24 WHEN 1 THEN 90 WHEN 2 THEN 170 ELSE 520 END+k,0.75+h/7%4*0.5+(ms>300000)*0.25,h%5=0 FROM y;
INSERT INTO Performer VALUES (1,'Dot','Pilbeam'),(2,'Rufus','Okell'),(3,'Minnie','Varga'),(4,'Barnaby','Stroud'),(5,'Kit','Adeyo'),(6,'Lorna','Twigg'),(7,'Gus','Mallender'),(8,'Petra','Noakes'),(9,'Ravi','Dimmock'),(10,'Effie','Crake'),(11,'Jonty','Bloor'),(12,'Sunny','Halabi'),(13,'Wilf','Garrity'),(14,'Zelda','Munt');
INSERT INTO SketchPerformer SELECT SketchId,TroupeId*2-SketchId%2 FROM Sketch JOIN Series USING (SeriesId) UNION SELECT SketchId,SketchId*SketchId%47%13+1 FROM Sketch UNION SELECT SketchId,SketchId*5%13+1 FROM Sketch WHERE SketchId%4=0;
INSERT INTO Collection VALUES (1,'Commuter Chuckles'),(2,'Rainy Sunday'),(3,'Cult Classics'),(4,'Party Starters'),(5,'Hidden Gems'),(6,'Festive Leftovers');
INSERT INTO CollectionSketch SELECT CollectionId,SketchId FROM Collection,Sketch WHERE CollectionId<6 AND (SketchId*SketchId*CollectionId+SketchId*13)%101<7+CollectionId*2;
INSERT INTO Employee VALUES (1,'Marcia','Thorold','Managing Director','1971-06-14','2016-02-01',NULL),(2,'Dev','Lanyon','Sales Manager','1983-11-02','2017-07-10',1),(3,'Poppy','Erskine','Account Rep','1992-03-27','2019-04-15',2),(4,'Anton','Reyle','Account Rep','1988-09-09','2020-09-01',2),(5,'Shona','Whitlam','Account Rep','1996-01-19','2021-11-22',2),(6,'Felix','Obuya','Content Manager','1968-12-05','2018-03-05',1),(7,'Greta','Sandoz','Sound Editor','1999-07-30','2023-06-12',6);
WITH f(i,w) AS (VALUES (0,'Alma'),(1,'Boris'),(2,'Cleo'),(3,'Declan'),(4,'Esme'),(5,'Farid'),(6,'Hattie'),(7,'Ivor'),(8,'Juno')),
l(j,w) AS (VALUES (0,'Pickering'),(1,'Navarre'),(2,'Quill'),(3,'Rostron'),(4,'Selby')),
p(m,ci,co) AS (VALUES (0,'Leeds','United Kingdom'),(1,'Bristol','United Kingdom'),(2,'Glasgow','United Kingdom'),(3,'Cork','Ireland'),(4,'Toronto','Canada'),(5,'Halifax','Canada'),(6,'Perth','Australia'),(7,'Denver','USA'),(8,'Chicago','USA'),(9,'Utrecht','Netherlands')),
x AS (SELECT i*5+j+1 k,f.w a,l.w b FROM f,l)
INSERT INTO Customer SELECT k,a,b,lower(a||'.'||b)||'@example.com',ci,co,date('2020-01-10','+'||(k*331%1070)||' days'),k%3<>0,CASE WHEN k%14<>0 THEN 3+k*k%53%3 END FROM x JOIN p ON m=(k*k*3+k)%59%10;
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<420)
INSERT INTO Purchase SELECT i,CustomerId,datetime('2023-01-02','+'||(i*3190+i*i*7%2900)||' minutes'),CASE WHEN i%19=0 THEN 'Dublin' ELSE City END,CASE WHEN i%19=0 THEN 'Ireland' ELSE Country END,0 FROM n JOIN Customer ON CustomerId=(i*i*29+i*7)%1013%42+1;
WITH j(j) AS (VALUES (1),(2),(3),(4),(5),(6),(7)), x AS (SELECT DISTINCT PurchaseId p,(PurchaseId*PurchaseId*13+j*j*101+PurchaseId*j*7)%2003%116+1 s FROM Purchase,j WHERE j<=1+PurchaseId*PurchaseId%23%4+(PurchaseId%47=0)*3)
INSERT INTO PurchaseLine (PurchaseId,SketchId,UnitPrice) SELECT p,s,Price FROM x JOIN Sketch ON SketchId=s ORDER BY p,s;
UPDATE Purchase SET Total=(SELECT sum(UnitPrice*Quantity) FROM PurchaseLine l WHERE l.PurchaseId=Purchase.PurchaseId);
INSERT INTO Review (SketchId,CustomerId,Stars,ReviewDate) SELECT SketchId,CustomerId,CAST(substr('54352414535',min(PurchaseLineId)%11+1,1) AS INTEGER),date(min(PurchasedAt),'+2 days') FROM PurchaseLine JOIN Purchase USING (PurchaseId) WHERE PurchaseLineId%5=0 AND PurchaseId<415 GROUP BY SketchId,CustomerId;
CREATE VIEW SketchCatalogue AS SELECT k.SketchId,k.Title AS Sketch,s.Title AS Series,t.Name AS Troupe,k.Price FROM Sketch k JOIN Series s USING (SeriesId) JOIN Troupe t USING (TroupeId);
CREATE VIEW MonthlySales AS SELECT strftime('%Y-%m',PurchasedAt) AS Month,count(*) AS Purchases,sum(Total) AS Sales FROM Purchase GROUP BY 1;
