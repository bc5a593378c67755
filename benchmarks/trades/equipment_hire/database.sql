-- An equipment-hire firm. All names are invented. Records end on 2026-06-30.
CREATE TABLE Depot (DepotId INTEGER PRIMARY KEY, DepotName TEXT NOT NULL, Region TEXT);
CREATE TABLE Employee (EmployeeId INTEGER PRIMARY KEY, FirstName TEXT, LastName TEXT, JobTitle TEXT, HourlyWage REAL, StartDate TEXT, DepotId INTEGER REFERENCES Depot(DepotId), SupervisorId INTEGER REFERENCES Employee(EmployeeId));
CREATE TABLE Client (ClientId INTEGER PRIMARY KEY, CompanyName TEXT, Trade TEXT, City TEXT, Phone TEXT, CreditLimit REAL, Balance REAL);
CREATE TABLE EquipmentType (TypeId INTEGER PRIMARY KEY, TypeName TEXT);
CREATE TABLE Equipment (EquipmentId INTEGER PRIMARY KEY, Name TEXT, TypeId INTEGER REFERENCES EquipmentType(TypeId), Make TEXT, ListPrice REAL, ReplacementValue REAL, UnitsOwned INTEGER);
CREATE TABLE Booking (BookingId INTEGER PRIMARY KEY, ClientId INTEGER NOT NULL REFERENCES Client(ClientId), TakenBy INTEGER REFERENCES Employee(EmployeeId), PickupDepotId INTEGER REFERENCES Depot(DepotId), ReturnDepotId INTEGER REFERENCES Depot(DepotId), BookingDate TEXT, DueDate TEXT, ReturnedDate TEXT, Deposit REAL, Status TEXT);
CREATE TABLE BookingLine (BookingId INTEGER REFERENCES Booking(BookingId), LineNo INTEGER, EquipmentId INTEGER NOT NULL REFERENCES Equipment(EquipmentId), Quantity INTEGER, UnitPrice REAL, PRIMARY KEY (BookingId, LineNo));
CREATE TABLE Payment (PaymentId INTEGER PRIMARY KEY, BookingId INTEGER NOT NULL REFERENCES Booking(BookingId), PaidOn TEXT, Amount REAL, Method TEXT);
CREATE TABLE Repair (RepairId INTEGER PRIMARY KEY, EquipmentId INTEGER REFERENCES Equipment(EquipmentId), MechanicId INTEGER REFERENCES Employee(EmployeeId), RepairDate TEXT, Fault TEXT, Cost REAL);

INSERT INTO Depot VALUES (1,'Gantry Road','North'),(2,'Kiln Lane','North'),(3,'Saltmarsh','South'),(4,'Tanners Yard','West');
INSERT INTO Employee VALUES
(1,'Rhoda','Blackmarsh','General Manager',38.5,'2024-01-01',1,NULL),(2,'Emeka','Thornquist','Hire Coordinator',22.4,'2024-01-01',1,1),
(3,'Sasha','Wrenfold','Hire Coordinator',19.8,'2024-01-02',2,2),(4,'Declan','Mossgrave','Hire Coordinator',18.25,'2024-01-02',3,2),
(5,'Yara','Pennilow','Hire Coordinator',20.1,'2024-01-03',4,2),(6,'Gustav','Ironleigh','Mechanic',25.6,'2024-01-04',1,1),
(7,'Bea','Larkhollow','Mechanic',26.3,'2024-01-08',3,6),(8,'Tomas','Redfarrow','Mechanic',21.75,'2024-01-15',2,6),
(9,'Noor','Halbrick','Driver',16.9,'2025-03-10',1,2),(10,'Wes','Cobbleton','Driver',15.4,'2025-10-06',3,4),(11,'Anouk','Tillery','Driver',15.95,'2026-04-13',4,5);
INSERT INTO EquipmentType VALUES (1,'Earthmoving'),(2,'Access'),(3,'Power'),(4,'Concreting'),(5,'Gardening'),(6,'Cleaning');
INSERT INTO Equipment VALUES
(1,'Mini Digger',1,'Torvex',420,18500,7),(2,'Site Dumper',1,'Torvex',310,12400,5),(3,'Plate Compactor',1,'Brannik',85,1350,12),
(4,'Scissor Lift',2,'Altiro',365,14900,6),(5,'Scaffold Tower',2,'Altiro',130,2100,18),(6,'Extension Ladder',2,'Altiro',32,290,26),
(7,'Diesel Generator',3,'Voltmar',175,4600,9),(8,'Lighting Rig',3,'Voltmar',115,3300,8),(9,'Cement Mixer',4,'Brannik',48,620,21),
(10,'Floor Saw',4,'Brannik',140,2750,6),(11,'Wood Chipper',5,'Greenrake',245,9800,5),(12,'Turf Cutter',5,'Greenrake',92,1900,7),
(13,'Pressure Washer',6,'Voltmar',64,870,14),(14,'Road Sweeper',6,'Torvex',480,23000,1),(15,'Stump Grinder',5,'Brannik',205,5400,2),(16,'Cherry Picker',2,'Altiro',545,31000,3);

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<65)
INSERT INTO Client SELECT i,
 json_extract('["Arkwell","Bramlow","Cresswick","Dovetree","Elmgarth","Farrowby","Glenmarr","Hexley","Inchcombe","Jarrowen","Kestrelby","Lowmarch","Mardle"]','$['||(i%13)||']')||' '||json_extract('["Ltd","Group","Services","Partners","Works"]','$['||(i%5)||']'),
 json_extract('["Construction","Construction","Construction","Landscaping","Landscaping","Roofing","Events"]','$['||((i*i*3+i)%71%7)||']'),
 json_extract('["Harrowmere","Harrowmere","Stokewell","Penvarrow","Millbeck","Oxcombe"]','$['||((i*i*5+i*2)%67%6)||']'),
 CASE WHEN i%14=3 THEN NULL ELSE printf('01632 960%03d',i*113%1000) END,2000+(i*29%67)*150,CASE WHEN i%6=0 OR i>59 THEN 0 ELSE (i*i*97+i*31)%5303+0.5 END FROM n;

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<640),
p AS (SELECT i,(i*i*37+i*11)%1009 a,(i*i*19+i*83)%991 b,(i*i*59+i*7)%1021 c FROM n),
q AS (SELECT *,json_extract('[1,1,1,1,2,2,2,3,3,4]','$['||(b%10)||']') p,date('2026-06-27','-'||((640-i)*(1900-i)/1350+c%4)||' days') d,
 CASE WHEN a%14=0 THEN 'Cancelled' WHEN i>628 OR (i>560 AND c%9=0) THEN 'On Hire' ELSE 'Returned' END s FROM p)
INSERT INTO Booking SELECT i,CASE WHEN i%41=0 THEN 22 WHEN a%3=0 THEN 1+(a+i)%19 ELSE 1+(a+i)%59 END,CASE WHEN c%7=0 THEN 2+i%4 ELSE p+1 END,p,CASE WHEN c%8=0 THEN 1+(p+i%3)%4 ELSE p END,
 d,min('2026-06-30',date(d,'+'||(3+b%9)||' days')),CASE WHEN s='Returned' THEN min('2026-06-30',date(d,'+'||(3+b%9+CASE WHEN c%6=1 THEN 1+a%5 ELSE -(a%2) END)||' days')) END,50+(a%19)*25,s FROM q;

WITH k(j) AS (VALUES (1),(2),(3)),
p AS (SELECT BookingId i,j,1+((BookingId*BookingId*11+BookingId*5)%1031+j*5)%18%13 e FROM Booking,k WHERE Status<>'Cancelled' AND j<=1+BookingId*BookingId%47%3)
INSERT INTO BookingLine SELECT i,j,e,1+(i*i+j*7)%37%CASE WHEN ListPrice>200 THEN 2 ELSE 5 END,round(ListPrice*CASE WHEN i%9=0 THEN 0.9 ELSE 1 END,2) FROM p JOIN Equipment ON EquipmentId=e;

INSERT INTO Payment (BookingId,PaidOn,Amount,Method)
SELECT BookingId,min('2026-06-30',date(ReturnedDate,'+'||(BookingId%12)||' days')),round(sum(Quantity*UnitPrice),2),
 json_extract('["Card","Card","Card","Bank Transfer","Bank Transfer","Cash"]','$['||(BookingId*BookingId%101%6)||']')
FROM Booking JOIN BookingLine USING (BookingId) WHERE Status='Returned' AND BookingId%29<>0 GROUP BY BookingId ORDER BY BookingId;

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<110)
INSERT INTO Repair SELECT i,1+(i*i*7+i)%127%15%12,6+(i*i%113%4)%3,date('2024-01-25','+'||(i*8-i%5)||' days'),
 json_extract('["Wear","Wear","Electrical","Impact Damage","Corrosion"]','$['||((i*i*3+i)%109%5)||']'),35+(i*173%641)+(i%4)*0.25 FROM n;
