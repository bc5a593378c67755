-- Hedge and Heron Sound Library, an online store that sells downloads from an archive of birdsong. All names are invented.
CREATE TABLE Employee (EmployeeId INTEGER PRIMARY KEY, FirstName TEXT NOT NULL, LastName TEXT NOT NULL, JobTitle TEXT NOT NULL, ManagerId INTEGER REFERENCES Employee(EmployeeId), BirthDate DATE, HireDate DATE NOT NULL);
CREATE TABLE Customer (CustomerId INTEGER PRIMARY KEY, FirstName TEXT NOT NULL, LastName TEXT NOT NULL, Organisation TEXT, City TEXT NOT NULL, Country TEXT NOT NULL, Email TEXT NOT NULL, Newsletter INTEGER NOT NULL CHECK (Newsletter IN (0,1)), AccountRepId INTEGER REFERENCES Employee(EmployeeId));
CREATE TABLE Label (LabelId INTEGER PRIMARY KEY, Name TEXT NOT NULL, FoundedYear INTEGER);
CREATE TABLE Collection (CollectionId INTEGER PRIMARY KEY, Title TEXT NOT NULL, LabelId INTEGER NOT NULL REFERENCES Label(LabelId));
CREATE TABLE Family (FamilyId INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE Species (SpeciesId INTEGER PRIMARY KEY, CommonName TEXT NOT NULL, FamilyId INTEGER NOT NULL REFERENCES Family(FamilyId), IsMigratory INTEGER NOT NULL CHECK (IsMigratory IN (0,1)));
CREATE TABLE Habitat (HabitatId INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE FileFormat (FileFormatId INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE Recording (RecordingId INTEGER PRIMARY KEY, Title TEXT NOT NULL, CollectionId INTEGER NOT NULL REFERENCES Collection(CollectionId), SpeciesId INTEGER NOT NULL REFERENCES Species(SpeciesId), HabitatId INTEGER NOT NULL REFERENCES Habitat(HabitatId), FileFormatId INTEGER NOT NULL REFERENCES FileFormat(FileFormatId), RecordedOn DATE, QualityGrade TEXT NOT NULL CHECK (QualityGrade IN ('A','B','C')), DurationMs INTEGER NOT NULL, SizeBytes INTEGER NOT NULL, Price NUMERIC NOT NULL);
CREATE TABLE Recordist (RecordistId INTEGER PRIMARY KEY, FirstName TEXT NOT NULL, LastName TEXT NOT NULL);
CREATE TABLE RecordingCredit (RecordingId INTEGER NOT NULL REFERENCES Recording(RecordingId), RecordistId INTEGER NOT NULL REFERENCES Recordist(RecordistId), PRIMARY KEY (RecordingId, RecordistId));
CREATE TABLE ListeningList (ListeningListId INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE ListeningListEntry (ListeningListId INTEGER NOT NULL REFERENCES ListeningList(ListeningListId), RecordingId INTEGER NOT NULL REFERENCES Recording(RecordingId), PRIMARY KEY (ListeningListId, RecordingId));
CREATE TABLE Purchase (PurchaseId INTEGER PRIMARY KEY, CustomerId INTEGER NOT NULL REFERENCES Customer(CustomerId), PurchasedAt DATETIME NOT NULL, BillingCity TEXT NOT NULL, BillingCountry TEXT NOT NULL, Total NUMERIC NOT NULL);
CREATE TABLE PurchaseLine (PurchaseLineId INTEGER PRIMARY KEY, PurchaseId INTEGER NOT NULL REFERENCES Purchase(PurchaseId), RecordingId INTEGER NOT NULL REFERENCES Recording(RecordingId), UnitPrice NUMERIC NOT NULL, Quantity INTEGER NOT NULL DEFAULT 1);

INSERT INTO Employee VALUES (1,'Maren','Oakhurst','Director',NULL,'1968-02-11','2012-05-01'),(2,'Felix','Adeyemi','Sales Manager',1,'1979-08-23','2014-09-15'),(3,'Tilda','Rooke','Account Rep',2,'1991-04-05','2018-03-12'),(4,'Jonas','Pell','Account Rep',2,'1987-12-30','2020-07-06'),(5,'Amara','Voss','Account Rep',2,'1996-06-17','2021-11-01'),(6,'Ruben','Achterly','Head Archivist',1,'1961-10-09','2013-01-21'),(7,'Cleo','Denholm','Sound Engineer',6,'1999-03-14','2023-04-17');
WITH RECURSIVE s(n) AS (SELECT 0 UNION ALL SELECT n+1 FROM s WHERE n<43),
f(i,v) AS (VALUES (0,'Anneke'),(1,'Bram'),(2,'Carys'),(3,'Dmitri'),(4,'Elin'),(5,'Farid'),(6,'Greta'),(7,'Henrik'),(8,'Ines'),(9,'Joel'),(10,'Keiko')),
l(i,v) AS (VALUES (0,'Lindqvar'),(1,'Moberly'),(2,'Nystrand'),(3,'Ostrow'),(4,'Pardoe'),(5,'Quennell'),(6,'Rasker'),(7,'Sorley'),(8,'Tavener'),(9,'Ulvang'),(10,'Verrall'),(11,'Wexler'),(12,'Yarrow')),
p(i,c,k) AS (VALUES (0,'Toronto','Canada'),(1,'Utrecht','Netherlands'),(2,'Leipzig','Germany'),(3,'Halifax','Canada'),(4,'Uppsala','Sweden'),(5,'Cork','Ireland'),(6,'Bremen','Germany'),(7,'Kyoto','Japan'),(8,'Hobart','Australia'))
INSERT INTO Customer SELECT n+1,f.v,l.v,CASE n%14 WHEN 2 THEN 'Fenlight Films' WHEN 5 THEN 'Radio Tamarack' WHEN 9 THEN 'Northmere Museum' END,c,k,lower(f.v||'.'||l.v)||'@example.net',n%5<2,3+n*n%19%3 FROM s JOIN f ON f.i=n%11 JOIN l ON l.i=n%13 JOIN p ON p.i=(n*n*3+n)%53%9;
INSERT INTO Label VALUES (1,'Dawn Field Audio',1984),(2,'Marsh Tape Works',1997),(3,'High Moor Sound',2006),(4,'Tideline Editions',2015),(5,'Quiet Acre',2024);
INSERT INTO Collection VALUES (1,'Dawn in the Oakwood',1),(2,'Orchard Voices',1),(3,'Marsh at Midnight',2),(4,'Reed and Rush',2),(5,'High Moor Spring',3),(6,'Winter Field Notes',1),(7,'Tideline Dawn',4),(8,'Estuary Passage',4);
INSERT INTO Family VALUES (1,'Thrushes'),(2,'Warblers'),(3,'Owls'),(4,'Waders'),(5,'Finches');
INSERT INTO Species VALUES (1,'Blackbird',1,0),(2,'Redwing',1,1),(3,'Fieldfare',1,1),(4,'Blackcap',2,1),(5,'Chiffchaff',2,1),(6,'Marsh Warbler',2,1),(7,'Tawny Owl',3,0),(8,'Barn Owl',3,0),(9,'Curlew',4,1),(10,'Lapwing',4,0),(11,'Goldfinch',5,0),(12,'Linnet',5,0),(13,'Whimbrel',4,1),(14,'Hawfinch',5,0),(15,'Ring Ouzel',1,1);
INSERT INTO Habitat VALUES (1,'Woodland'),(2,'Wetland'),(3,'Moorland'),(4,'Farmland'),(5,'Coast');
INSERT INTO FileFormat VALUES (1,'WAV'),(2,'FLAC'),(3,'MP3');
WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n+1 FROM s WHERE n<156),
w(i,v) AS (VALUES (0,'at Dawn'),(1,'at Dusk'),(2,'in Rain'),(3,'Alarm Call'),(4,'in Flight'),(5,'Duet'),(6,'at the Nest'),(7,'by the Mill'),(8,'at Midnight'),(9,'in Spring'),(10,'in Fog'),(11,'at Roost')),
r AS (SELECT n,n*n%37%3+1 f,21000+n*61%157*2713 d FROM s)
INSERT INTO Recording SELECT n,CommonName||' '||v,(n*n*5+n)%163%8+1,SpeciesId,n*n*7%149%5+1,f,CASE WHEN n%26<>7 THEN date('2009-03-01','+'||(n*43%157*29)||' days') END,substr('AABBBC',n*n%41%6+1,1),d,d*CASE f WHEN 1 THEN 288 WHEN 2 THEN 151 ELSE 40 END,1.5+n*19%23%9*0.5 FROM r JOIN Species ON SpeciesId=n%13+1 JOIN w ON i=n%12 WHERE (n*n+n*3)%47>5;
INSERT INTO Recordist VALUES (1,'Edda','Thorne'),(2,'Lucan','Birtle'),(3,'Mirela','Stoss'),(4,'Osric','Fane'),(5,'Hana','Welland'),(6,'Piet','Garside');
INSERT INTO RecordingCredit SELECT RecordingId,RecordingId*RecordingId%43%6+1 FROM Recording UNION SELECT RecordingId,RecordingId%4+1 FROM Recording WHERE RecordingId%9=0;
INSERT INTO ListeningList VALUES (1,'Sleep Sounds'),(2,'Beginner Ear Training'),(3,'Dawn Chorus'),(4,'Classroom Picks'),(5,'Autumn Preview');
INSERT INTO ListeningListEntry SELECT ListeningListId,RecordingId FROM ListeningList,Recording WHERE ListeningListId<5 AND (RecordingId*17+ListeningListId*5)%(5+ListeningListId*2)=1;
WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n+1 FROM s WHERE n<380)
INSERT INTO Purchase SELECT n,CustomerId,datetime('2022-01-04 08:00','+'||(n*4-n*n/620)||' days','+'||(n*83%700)||' minutes'),CASE WHEN n%23 THEN City ELSE 'Ghent' END,CASE WHEN n%23 THEN Country ELSE 'Belgium' END,0 FROM s JOIN Customer ON CustomerId=(n*n*11+n*3)%787%41+1;
WITH k(j) AS (VALUES (1),(2),(3),(4),(5),(6))
INSERT INTO PurchaseLine (PurchaseId,RecordingId,UnitPrice) SELECT PurchaseId,RecordingId,Price-0.25*(PurchaseId%10=0) FROM Purchase JOIN k ON j<=1+PurchaseId*PurchaseId%59%6 JOIN Recording ON RecordingId=(PurchaseId*PurchaseId*7%613+j*31)%149+1 ORDER BY PurchaseId,j;
DELETE FROM Purchase WHERE PurchaseId NOT IN (SELECT PurchaseId FROM PurchaseLine);
UPDATE Purchase SET Total=(SELECT sum(UnitPrice*Quantity) FROM PurchaseLine l WHERE l.PurchaseId=Purchase.PurchaseId);
