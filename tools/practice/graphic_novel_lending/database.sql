-- Gutter & Spine lends graphic novels to paying members from three branches. All names are invented.
CREATE TABLE Towns (Id INTEGER PRIMARY KEY, Name TEXT NOT NULL, County TEXT NOT NULL);
CREATE TABLE Addresses (Id INTEGER PRIMARY KEY, Street TEXT NOT NULL, Postcode TEXT NOT NULL, TownId INTEGER NOT NULL REFERENCES Towns(Id));
CREATE TABLE Branches (Id INTEGER PRIMARY KEY, Name TEXT NOT NULL, AddressId INTEGER NOT NULL REFERENCES Addresses(Id));
CREATE TABLE Staff (Id INTEGER PRIMARY KEY, Forename TEXT NOT NULL, Surname TEXT NOT NULL, HiredOn DATE NOT NULL, SupervisorId INTEGER REFERENCES Staff(Id), BranchId INTEGER NOT NULL REFERENCES Branches(Id), AddressId INTEGER NOT NULL REFERENCES Addresses(Id));
CREATE TABLE Members (Id INTEGER PRIMARY KEY, Forename TEXT NOT NULL, Surname TEXT NOT NULL, Email TEXT, BornOn DATE NOT NULL, JoinedOn DATE NOT NULL, Tier TEXT NOT NULL, IsSuspended INTEGER NOT NULL, AddressId INTEGER NOT NULL REFERENCES Addresses(Id));
CREATE TABLE Publishers (Id INTEGER PRIMARY KEY, Name TEXT NOT NULL, Country TEXT NOT NULL);
CREATE TABLE Series (Id INTEGER PRIMARY KEY, Name TEXT NOT NULL, PublisherId INTEGER NOT NULL REFERENCES Publishers(Id));
CREATE TABLE Genres (Id INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE Books (Id INTEGER PRIMARY KEY, Title TEXT NOT NULL, SeriesId INTEGER NOT NULL REFERENCES Series(Id), VolumeNo INTEGER NOT NULL, GenreId INTEGER NOT NULL REFERENCES Genres(Id), AgeRating TEXT NOT NULL CHECK (AgeRating IN ('E','T','T+','M')), Pages INTEGER NOT NULL, PublishedYear INTEGER NOT NULL, CoverPrice NUMERIC NOT NULL);
CREATE TABLE Creators (Id INTEGER PRIMARY KEY, Forename TEXT NOT NULL, Surname TEXT NOT NULL, Nationality TEXT NOT NULL);
CREATE TABLE Credits (BookId INTEGER NOT NULL REFERENCES Books(Id), CreatorId INTEGER NOT NULL REFERENCES Creators(Id), Role TEXT NOT NULL, PRIMARY KEY (BookId, CreatorId, Role));
CREATE TABLE ReadingLists (Id INTEGER PRIMARY KEY, Name TEXT NOT NULL, CuratorId INTEGER NOT NULL REFERENCES Staff(Id));
CREATE TABLE ReadingListBooks (ReadingListId INTEGER NOT NULL REFERENCES ReadingLists(Id), BookId INTEGER NOT NULL REFERENCES Books(Id), PRIMARY KEY (ReadingListId, BookId));
CREATE TABLE Copies (Id INTEGER PRIMARY KEY, BookId INTEGER NOT NULL REFERENCES Books(Id), BranchId INTEGER NOT NULL REFERENCES Branches(Id), Binding TEXT NOT NULL, AcquiredOn DATE NOT NULL);
CREATE TABLE Loans (Id INTEGER PRIMARY KEY, CopyId INTEGER NOT NULL REFERENCES Copies(Id), MemberId INTEGER NOT NULL REFERENCES Members(Id), IssuedById INTEGER NOT NULL REFERENCES Staff(Id), LoanedAt DATETIME NOT NULL, DueOn DATE NOT NULL, ReturnedAt DATETIME);
CREATE TABLE Payments (Id INTEGER PRIMARY KEY, MemberId INTEGER NOT NULL REFERENCES Members(Id), LoanId INTEGER REFERENCES Loans(Id), Kind TEXT NOT NULL, Amount NUMERIC NOT NULL, PaidAt DATETIME NOT NULL);
INSERT INTO Towns VALUES (1,'Marlbeck','Cumbria'),(2,'Eastwold','Suffolk'),(3,'Pennard Cross','Devon'),(4,'Skelby','Cumbria'),(5,'Duncombe','Devon'),(6,'Haverley','Suffolk'),(7,'Otterfold','Devon');
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<58)
INSERT INTO Addresses SELECT i,(i*11%97+1)||CASE i%3 WHEN 0 THEN ' Kiln Road' WHEN 1 THEN ' Sexton Close' ELSE ' Barley Way' END,'ZX'||(i%9+1)||' '||(i%7+1)||char(65+i%26,65+i*5%26),CASE WHEN i<=3 THEN i ELSE (i*i*3+i)%61%7+1 END FROM n;
INSERT INTO Branches VALUES (1,'Arcade',1),(2,'Corn Exchange',2),(3,'Wharfside',3);
INSERT INTO Staff VALUES (1,'Rosalind','Keech','2014-03-03',NULL,1,4),(2,'Tariq','Winslade','2016-08-15',1,2,5),(3,'Bridie','Lascelle','2018-01-08',1,3,6),(4,'Hamish','Voyle','2019-06-24',1,1,7),(5,'Suki','Aldren','2021-09-13',2,2,8),(6,'Noel','Fairlie','2022-04-04',3,3,9),(7,'Opal','Denholm','2025-05-12',2,2,10);
WITH f(i,w) AS (VALUES (0,'ARLO'),(1,'BETHAN'),(2,'CASPAR'),(3,'DINA'),(4,'ELIO'),(5,'FREYA'),(6,'GIDEON'),(7,'HANA')),
l(j,w) AS (VALUES (0,'MOSSOP'),(1,'TRANTER'),(2,'OYELE'),(3,'VICKERY'),(4,'LUNDY'),(5,'CHAUDRY')), x AS (SELECT i*6+j+1 k,f.w a,l.w b FROM f,l)
INSERT INTO Members SELECT k,a,b,CASE WHEN k%11<>0 THEN lower(a||'.'||b)||'@example.net' END,date('1958-05-09','+'||(k*7717%17900)||' days'),date('2020-02-03','+'||(k*277%1400)||' days'),CASE WHEN k%5=0 THEN 'Gold' WHEN k%3=0 THEN 'Silver' ELSE 'Basic' END,k%13=4,10+k FROM x;
INSERT INTO Publishers VALUES (1,'Iron Moth Comics','USA'),(2,'Lantern House','United Kingdom'),(3,'Editions Brume','France'),(4,'Paper Fox Press','Japan'),(5,'Halftone Works','USA');
INSERT INTO Series VALUES (1,'Iron Orchard',1),(2,'Moth Patrol',1),(3,'Lantern Street',2),(4,'The Drowned Parish',2),(5,'Atlas of Fog',3),(6,'Fox Courier',4),(7,'Noodle Knights',4),(8,'Orbit Nine',5),(9,'Small Hours',2);
INSERT INTO Genres VALUES (1,'Science Fiction'),(2,'Superhero'),(3,'Crime'),(4,'Horror'),(5,'Fantasy'),(6,'Humour'),(7,'Memoir');
WITH v(i,t,s,g) AS (VALUES (1,'Rust Blossom',1,1),(2,'The Iron Harvester',1,1),(3,'Windfall Engine',1,1),(4,'Roots of Wire',1,4),(5,'First Flutter',2,2),(6,'Night of the Moth',2,2),(7,'Porchlight War',2,2),(8,'Dust and Wings',2,2),(9,'Cocoon City',2,2),(10,'The Broken Lantern',3,3),(11,'Alibi in Amber',3,3),(12,'Last Tram Home',3,3),(13,'A Fox in the Ledger',3,3),(14,'Bells Below',4,4),(15,'The Wet Congregation',4,4),(16,'Low Tide Ghost',4,4),(17,'The Blank Meridian',5,5),(18,'City of Fog',5,5),(19,'Compass Eaters',5,5),(20,'North of Never',5,5),(21,'Parcel for a Ghost',6,5),(22,'Nine Tails Express',6,5),(23,'Return to Shrine',6,6),(24,'Broth of Valour',7,6),(25,'The Iron Ladle',7,6),(26,'Siege of Dumplings',7,6),(27,'Second Helpings',7,6),(28,'Cold Launch',8,1),(29,'Debris Choir',8,1),(30,'The Long Night Shift',8,1),(31,'Apogee Blues',8,3),(32,'Kitchen Radio',9,7),(33,'My Father in Pencil',9,7),(34,'Waiting Room Summer',9,7),(35,'Moth Eaten',2,2),(36,'The Folded Sea',5,5))
INSERT INTO Books SELECT i,t,s,row_number() OVER (PARTITION BY s ORDER BY i),g,CASE WHEN g=4 OR i IN (11,13) THEN 'M' WHEN g=6 OR i%7=0 THEN 'E' WHEN i%3=0 THEN 'T+' ELSE 'T' END,88+i*29%71*4,2006+s+row_number() OVER (PARTITION BY s ORDER BY i)*2,8.5+i*19%41*0.5 FROM v;
INSERT INTO Creators VALUES (1,'Vesna','Korlat','Croatian'),(2,'Dashiell','Orme','American'),(3,'Maud','Ferriby','British'),(4,'Lucien','Abrard','French'),(5,'Kaori','Minezawa','Japanese'),(6,'Otis','Brannock','American'),(7,'Ines','Valcourt','French'),(8,'Ren','Takamori','Japanese'),(9,'Wynne','Hallett','British'),(10,'Jory','Pendle','British'),(11,'Calla','Dresner','American'),(12,'Teo','Marzani','Italian');
INSERT INTO Credits SELECT Id,CAST(substr('123345563',SeriesId,1) AS INTEGER),'Writer' FROM Books UNION SELECT Id,CASE WHEN SeriesId=9 THEN 3 ELSE 6+Id*Id%17%4 END,'Artist' FROM Books UNION SELECT Id,10+Id%4/3,'Colourist' FROM Books WHERE Id%3<>0;
INSERT INTO ReadingLists VALUES (1,'Start Here',1),(2,'After Dark',4),(3,'Summer Picks',5),(4,'Gorgeous Art',3),(5,'Book Club Favourites',4);
INSERT INTO ReadingListBooks SELECT r.Id,b.Id FROM ReadingLists r,Books b WHERE CASE r.Id WHEN 1 THEN VolumeNo=1 WHEN 2 THEN AgeRating='M' ELSE (b.Id*b.Id+r.Id*b.Id*5)%23<r.Id+1 END;
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<110)
INSERT INTO Copies SELECT i,CASE WHEN i<=34 THEN i WHEN i=110 THEN 35 ELSE (i*i*11+i*3)%127%34+1 END,i*i*5%113%3+1,CASE WHEN i%7<2 THEN 'Hardback' ELSE 'Paperback' END,date('2022-01-10','+'||(i*53%700)||' days') FROM n;
WITH RECURSIVE n(r) AS (SELECT 0 UNION ALL SELECT r+1 FROM n WHERE r<9),
x AS (SELECT Id c,BranchId b,r,((Id*10+r)*(Id*10+r)*43+Id*7)%1031 h FROM Copies,n WHERE Id<108),
y AS (SELECT *,datetime('2024-01-03','+'||(r*64+h%37)||' days','+'||(560+h%480)||' minutes') d FROM x WHERE h%11<7)
INSERT INTO Loans (CopyId,MemberId,IssuedById,LoanedAt,DueOn,ReturnedAt) SELECT c,(h*5+c)%59%45+1,CASE WHEN h%5<2 THEN b ELSE b+3 END,d,date(d,'+21 days'),datetime(d,'+'||(4+h%23)||' days') FROM y WHERE d<'2025-09-09' ORDER BY d,c;
UPDATE Loans SET ReturnedAt=NULL WHERE ReturnedAt>='2025-09-09' OR (LoanedAt>'2025-06-01' AND Id%6=0 AND Id IN (SELECT max(Id) FROM Loans GROUP BY CopyId));
INSERT INTO Payments (MemberId,LoanId,Kind,Amount,PaidAt) SELECT MemberId,l.Id,'Loan fee',1.5+Pages/100*0.5,LoanedAt FROM Loans l JOIN Copies c ON c.Id=CopyId JOIN Books b ON b.Id=BookId
UNION ALL SELECT MemberId,Id,'Fine',0.75*(julianday(date(ReturnedAt))-julianday(DueOn)),ReturnedAt FROM Loans WHERE date(ReturnedAt)>DueOn
UNION ALL SELECT Id,NULL,'Subscription',CASE Tier WHEN 'Gold' THEN 40 WHEN 'Silver' THEN 25 ELSE 12 END,datetime(y||'-01-02 10:00:00','+'||(Id*5)||' days') FROM Members,(SELECT 2024 y UNION SELECT 2025) ORDER BY 5;
CREATE VIEW BookCatalogue AS SELECT b.Id,b.Title,s.Name AS Series,p.Name AS Publisher,g.Name AS Genre,b.AgeRating FROM Books b JOIN Series s ON s.Id=b.SeriesId JOIN Publishers p ON p.Id=s.PublisherId JOIN Genres g ON g.Id=b.GenreId;
CREATE VIEW MemberDirectory AS SELECT m.Id,m.Forename||' '||m.Surname AS FullName,m.Tier,a.Street,t.Name AS Town FROM Members m JOIN Addresses a ON a.Id=m.AddressId JOIN Towns t ON t.Id=a.TownId;
