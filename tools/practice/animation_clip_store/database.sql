-- Flickerwell Clips sells downloadable animation clips to video makers. All names are invented.
CREATE TABLE Studio (StudioId INTEGER PRIMARY KEY, Name TEXT NOT NULL, Country TEXT NOT NULL, FoundedYear INTEGER);
CREATE TABLE Series (SeriesId INTEGER PRIMARY KEY, Title TEXT NOT NULL, StudioId INTEGER NOT NULL REFERENCES Studio(StudioId));
CREATE TABLE Technique (TechniqueId INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE Encoding (EncodingId INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE AudienceGrade (GradeCode TEXT PRIMARY KEY, Description TEXT NOT NULL);
CREATE TABLE Clip (ClipId INTEGER PRIMARY KEY, Title TEXT NOT NULL, SeriesId INTEGER NOT NULL REFERENCES Series(SeriesId), TechniqueId INTEGER NOT NULL REFERENCES Technique(TechniqueId), EncodingId INTEGER NOT NULL REFERENCES Encoding(EncodingId), GradeCode TEXT NOT NULL REFERENCES AudienceGrade(GradeCode), RunTimeMs INTEGER NOT NULL, SizeBytes INTEGER NOT NULL, HasAudio INTEGER NOT NULL, ListPrice NUMERIC NOT NULL, ReleasedOn DATE NOT NULL);
CREATE TABLE Artist (ArtistId INTEGER PRIMARY KEY, FirstName TEXT NOT NULL, LastName TEXT NOT NULL);
CREATE TABLE ClipCredit (ClipId INTEGER NOT NULL REFERENCES Clip(ClipId), ArtistId INTEGER NOT NULL REFERENCES Artist(ArtistId), Role TEXT NOT NULL, PRIMARY KEY (ClipId, ArtistId));
CREATE TABLE Showcase (ShowcaseId INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE ShowcaseClip (ShowcaseId INTEGER NOT NULL REFERENCES Showcase(ShowcaseId), ClipId INTEGER NOT NULL REFERENCES Clip(ClipId), PRIMARY KEY (ShowcaseId, ClipId));
CREATE TABLE Personnel (PersonnelId INTEGER PRIMARY KEY, FirstName TEXT NOT NULL, LastName TEXT NOT NULL, JobTitle TEXT NOT NULL, SupervisorId INTEGER REFERENCES Personnel(PersonnelId), BornOn DATE NOT NULL, HiredOn DATE NOT NULL);
CREATE TABLE Client (ClientId INTEGER PRIMARY KEY, FirstName TEXT NOT NULL, LastName TEXT NOT NULL, Company TEXT, Email TEXT NOT NULL, City TEXT NOT NULL, Country TEXT NOT NULL, AccountRepId INTEGER NOT NULL REFERENCES Personnel(PersonnelId));
CREATE TABLE Sale (SaleId INTEGER PRIMARY KEY, ClientId INTEGER NOT NULL REFERENCES Client(ClientId), SoldAt DATETIME NOT NULL, BillToCity TEXT NOT NULL, BillToCountry TEXT NOT NULL, GrandTotal NUMERIC NOT NULL);
CREATE TABLE SaleLine (SaleLineId INTEGER PRIMARY KEY, SaleId INTEGER NOT NULL REFERENCES Sale(SaleId), ClipId INTEGER NOT NULL REFERENCES Clip(ClipId), Price NUMERIC NOT NULL, Qty INTEGER NOT NULL DEFAULT 1);
INSERT INTO Studio VALUES (1,'Paper Comet','Ireland',2004),(2,'Lantern Moth','Japan',1996),(3,'Tin Harbour','Canada',2011),(4,'Wobblewick','Ireland',2016),(5,'Velvet Orbit','France',2008),(6,'Inkberry Forest','Poland',1989),(7,'Saltpixel','Canada',2023);
INSERT INTO Series VALUES (1,'Comet Tales',1),(2,'Paper Cities',1),(3,'Harbour Nights',2),(4,'Lantern Festival',2),(5,'Tin Robots',3),(6,'Forest Friends',3),(7,'Kitchen Capers',4),(8,'Orbit School',5),(9,'Velvet Seasons',5),(10,'Winter Forest',6),(11,'Office Oddities',1),(12,'Deep Blue Doodles',2);
INSERT INTO Technique VALUES (1,'Stop Motion'),(2,'Hand Drawn'),(3,'CGI'),(4,'Cutout'),(5,'Motion Graphics'),(6,'Pixel Art');
INSERT INTO Encoding VALUES (1,'MP4'),(2,'ProRes'),(3,'WebM'),(4,'AVI');
INSERT INTO AudienceGrade VALUES ('AA','All ages'),('OC','Older children'),('TN','Teens'),('MA','Mature');
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<168),
a(k,w) AS (VALUES (0,'Sleepy'),(1,'Paper'),(2,'Dancing'),(3,'Tin'),(4,'Midnight'),(5,'Runaway'),(6,'Winter'),(7,'Golden'),(8,'Clumsy'),(9,'Velvet'),(10,'Tiny'),(11,'Spinning')),
b(k,w) AS (VALUES (0,'Comet'),(1,'Fox'),(2,'Lantern'),(3,'Teapot'),(4,'Robot'),(5,'Harbour'),(6,'Whale'),(7,'Balloon'),(8,'Forest'),(9,'Dragon'),(10,'Tram'),(11,'Owl'),(12,'Rocket'),(13,'Snail'))
INSERT INTO Clip SELECT i,a.w||' '||b.w,1+(i*i*7+i*3)%173%12,1+(i*i+i*5)%101%6,1+i*17%43%7%4,substr('AAAAOCTNAAOCMA',1+2*(i*11%37%7),2),4000+i*7919%146000,3000000+i*48271337%880000000,i*5%13>3,6+i*67%179*0.5,date('2021-01-11','+'||(i*211%720)||' days') FROM n JOIN a ON a.k=(i-1)%12 JOIN b ON b.k=(i-1)/12;
INSERT INTO Artist VALUES (1,'Mirela','Tascu'),(2,'Kenzo','Arimura'),(3,'Orla','Finnerty'),(4,'Basile','Courtin'),(5,'Wanda','Pelczar'),(6,'Idris','Okafor'),(7,'Lotte','Verbruggen'),(8,'Santi','Olmedo'),(9,'Yuna','Seok'),(10,'Caspar','Lindqvist'),(11,'Nadia','Ferhat'),(12,'Emmet','Rourke'),(13,'Pia','Castellan'),(14,'Tobin','Ashgrove');
INSERT INTO ClipCredit SELECT ClipId,1+ClipId*ClipId%59%7,'Animator' FROM Clip;
INSERT INTO ClipCredit SELECT ClipId,8+ClipId*7%31%3,'Director' FROM Clip WHERE ClipId%4<>0;
INSERT INTO ClipCredit SELECT ClipId,11+ClipId*3%17%3,'Composer' FROM Clip WHERE HasAudio=1 AND ClipId%3<>0;
INSERT INTO Showcase VALUES (1,'Staff Picks'),(2,'Winter Warmers'),(3,'Classroom Starters'),(4,'Title Sequences'),(5,'Bedtime'),(6,'Festival Winners');
INSERT INTO ShowcaseClip SELECT ShowcaseId,ClipId FROM Showcase,Clip WHERE ShowcaseId<6 AND (ClipId*7+ShowcaseId*3)%(7+ShowcaseId*4+ShowcaseId%2*2)=1;
INSERT INTO Personnel VALUES (1,'Harriet','Quillon','Managing Director',NULL,'1971-04-09','2018-02-05'),(2,'Dario','Menck','Sales Manager',1,'1980-11-23','2019-06-17'),(3,'Sunita','Varkey','Account Executive',2,'1990-01-30','2020-03-02'),(4,'Colm','Brannock','Account Executive',2,'1986-07-14','2021-09-13'),(5,'Elise','Thorvald','Account Executive',2,'1996-05-21','2022-04-04'),(6,'Gideon','Marsk','Catalogue Manager',1,'1967-12-02','2019-01-21'),(7,'Fenna','Oakhurst','Curator',6,'1999-08-18','2024-05-06'),(8,'Rafi','Delorme','Video Technician',6,'1993-03-11','2022-10-10');
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<44),
f(k,w) AS (VALUES (0,'Alma'),(1,'Bruno'),(2,'Celia'),(3,'Dmitri'),(4,'Esme'),(5,'Felix'),(6,'Greta'),(7,'Hugo'),(8,'Ines'),(9,'Jonas'),(10,'Keira')),
l(k,w) AS (VALUES (0,'Ravenel'),(1,'Stroud'),(2,'Malvern'),(3,'Kessock'),(4,'Duarte'),(5,'Wexley'),(6,'Norrby'),(7,'Tolland'),(8,'Brisco'),(9,'Haldane'),(10,'Ostrov'),(11,'Penhale'),(12,'Jessop')),
p(k,c,y) AS (VALUES (0,'Toronto','Canada'),(1,'Berlin','Germany'),(2,'Lyon','France'),(3,'Austin','USA'),(4,'Hamburg','Germany'),(5,'Seattle','USA'),(6,'Madrid','Spain'),(7,'Melbourne','Australia'),(8,'Chicago','USA'),(9,'Recife','Brazil'))
INSERT INTO Client SELECT i,f.w,l.w,CASE i WHEN 3 THEN 'Brightgable Media' WHEN 8 THEN 'Ninefold Learning' WHEN 14 THEN 'Oxbow Adworks' WHEN 21 THEN 'Puddlejump Games' WHEN 29 THEN 'Kitefield TV' WHEN 35 THEN 'Marlpit Post' END,lower(f.w||'.'||l.w)||'@example.com',c,y,3+i*5%19%3 FROM n JOIN f ON f.k=i%11 JOIN l ON l.k=i%13 JOIN p ON p.k=i*7%23%10;
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<380)
INSERT INTO Sale SELECT i,ClientId,datetime('2023-01-04 08:00:00','+'||(i*1900/1000+i*(760-i)/870)||' days','+'||(i*53%600)||' minutes'),CASE WHEN i%17=0 THEN 'Dublin' ELSE City END,CASE WHEN i%17=0 THEN 'Ireland' ELSE Country END,0 FROM n JOIN Client ON ClientId=1+(i*i*3+i*11)%397%41;
INSERT INTO SaleLine (SaleId,ClipId,Price,Qty) SELECT SaleId,ClipId,ListPrice-CASE WHEN SaleId%9=0 THEN 2 ELSE 0 END,1 FROM Sale JOIN (SELECT 1 k UNION SELECT 2 UNION SELECT 3 UNION SELECT 4 UNION SELECT 5) ON k<=1+SaleId*7%23%5 JOIN Clip ON ClipId=1+((SaleId*SaleId*5+SaleId)%383+k*29)%161 ORDER BY SaleId,k;
UPDATE Sale SET GrandTotal=(SELECT SUM(Price*Qty) FROM SaleLine WHERE SaleLine.SaleId=Sale.SaleId);
