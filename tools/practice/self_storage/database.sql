-- A self-storage firm with four sites. All names are invented. Records end on 2026-06-30.
CREATE TABLE Site (SiteId INTEGER PRIMARY KEY, Name TEXT, City TEXT, Phone TEXT, OpenedDate DATE);
INSERT INTO Site VALUES (1,'Canal Road','Dayton','555-0110','2012-04-02'),(2,'Airport Park','Toledo','555-0121','2016-09-12'),(3,'Foundry Lane','Dayton','555-0132','2019-03-18'),(4,'Lakeview','Akron','555-0143','2022-07-05');
CREATE TABLE Employee (EmployeeId INTEGER PRIMARY KEY, FirstName TEXT, LastName TEXT, Title TEXT, SiteId INTEGER REFERENCES Site(SiteId), HireDate DATE, ReportsTo INTEGER REFERENCES Employee(EmployeeId));
INSERT INTO Employee VALUES (1,'Lorna','Pickett','Owner',1,'2012-03-01',NULL),(2,'Dwight','Amundsen','Site Manager',1,'2014-06-16',1),(3,'Carla','Benavides','Site Manager',2,'2016-08-22',1),(4,'Terrell','Moss','Leasing Agent',3,'2020-01-13',2),(5,'Joy','Nakamura','Leasing Agent',4,'2022-06-20',3),(6,'Hank','Sobol','Caretaker',1,'2025-02-10',2);
CREATE TABLE UnitType (UnitTypeId INTEGER PRIMARY KEY, Name TEXT, SquareFeet INTEGER, ListRate REAL);
INSERT INTO UnitType VALUES (1,'Locker',15,35),(2,'Small',50,70),(3,'Medium',100,115),(4,'Large',200,185),(5,'Garage',300,260);
CREATE TABLE Unit (UnitId INTEGER PRIMARY KEY, SiteId INTEGER REFERENCES Site(SiteId), UnitTypeId INTEGER REFERENCES UnitType(UnitTypeId), Floor INTEGER, ClimateControlled BOOLEAN);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<170)
INSERT INTO Unit SELECT i,i*i%43%4+1,(i*i+i)%53%5+1,1+i%3,i*i%11<4 FROM n;
CREATE TABLE Tenant (TenantId INTEGER PRIMARY KEY, FirstName TEXT, LastName TEXT, City TEXT, Phone TEXT, BirthDate DATE, IsBusiness BOOLEAN);
INSERT INTO Tenant VALUES (1,'Alma','Truitt','Dayton','555-0201','1958-02-17',0),(2,'Boyd','Kessler','Toledo','555-0202','1974-09-03',1),(3,'Cora','Villalobos','Akron',NULL,'1989-12-21',0),(4,'Dennis','Yoder','Xenia','555-0204','1966-05-09',1),(5,'Esther','Mbeki','Dayton','555-0205','1993-07-28',1),(6,'Floyd','Garrity','Toledo','555-0206','1949-11-14',0),(7,'Gina','Paulsen','Dayton','555-0207','1981-03-30',0),(8,'Hector','Landry','Akron','555-0208','1977-08-06',1),(9,'Iris','Wojcik','Kettering',NULL,'2001-01-25',0),(10,'Jamal','Stroud','Toledo','555-0210','1985-10-11',1),(11,'Kay','Henderly','Dayton','555-0211','1970-06-19',0),(12,'Leon','Fitch','Xenia','555-0212','1996-04-04',0),(13,'Marisol','Dunn','Kettering','555-0213','1962-12-08',1),(14,'Ned','Halvorson','Akron','555-0214','1999-09-15',0);
CREATE TABLE Lease (LeaseId INTEGER PRIMARY KEY, TenantId INTEGER REFERENCES Tenant(TenantId), UnitId INTEGER REFERENCES Unit(UnitId), EmployeeId INTEGER REFERENCES Employee(EmployeeId), MoveInDate DATE, MoveOutDate DATE, MonthlyRent REAL, Deposit REAL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<180), d AS (SELECT i,date('2026-06-26','-'||((180-i)*(380-i)/62)||' days') x FROM n)
INSERT INTO Lease SELECT i,i*i%101%13+1,UnitId,i*i%29%4+2,x,CASE WHEN i>156 OR (i>60 AND i%9=0) THEN NULL ELSE date(x,'+'||(35+i*i%47)||' days') END,ListRate+i*7%31-20,50+i%4*25 FROM d JOIN Unit ON UnitId=i*37%151+1 JOIN UnitType USING (UnitTypeId);
CREATE TABLE Payment (PaymentId INTEGER PRIMARY KEY, LeaseId INTEGER REFERENCES Lease(LeaseId), PaymentDate DATE, Amount REAL, Method TEXT);
WITH RECURSIVE n(k) AS (SELECT 0 UNION ALL SELECT k+1 FROM n WHERE k<24)
INSERT INTO Payment SELECT NULL,LeaseId,date(MoveInDate,'+'||(k*30+LeaseId%4)||' days') x,MonthlyRent,CASE WHEN (LeaseId+k)%7=0 THEN 'cash' WHEN LeaseId%3=0 THEN 'autopay' ELSE 'card' END FROM Lease,n WHERE x<=COALESCE(MoveOutDate,'2026-06-30') AND LeaseId NOT IN (171,178) ORDER BY x,LeaseId;
CREATE TABLE GateVisit (GateVisitId INTEGER PRIMARY KEY, LeaseId INTEGER REFERENCES Lease(LeaseId), VisitDate DATE, DurationMinutes INTEGER);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<300)
INSERT INTO GateVisit SELECT i,LeaseId,min('2026-06-30',date(MoveInDate,'+'||(i%33)||' days')),5+i*53%307 FROM n JOIN Lease ON LeaseId=(i*i+i)%179+1;
