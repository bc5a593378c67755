-- A veterinary practice. All names are invented. Records end on 2026-06-30.
CREATE TABLE clinics (id INTEGER PRIMARY KEY, name TEXT NOT NULL, town TEXT, opened_on TEXT);
CREATE TABLE staff (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, role TEXT, salary REAL, hired_on TEXT, clinic_id INTEGER REFERENCES clinics(id), manager_id INTEGER REFERENCES staff(id));
CREATE TABLE owners (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, email TEXT, phone TEXT, town TEXT, registered_on TEXT);
CREATE TABLE pets (id INTEGER PRIMARY KEY, owner_id INTEGER NOT NULL REFERENCES owners(id), name TEXT, species TEXT, sex TEXT, weight_kg REAL, is_insured INTEGER, microchip_no TEXT);
CREATE TABLE treatments (id INTEGER PRIMARY KEY, name TEXT, category TEXT, list_price REAL);
CREATE TABLE visits (id INTEGER PRIMARY KEY, pet_id INTEGER NOT NULL REFERENCES pets(id), vet_id INTEGER REFERENCES staff(id), clinic_id INTEGER REFERENCES clinics(id), visit_date TEXT, duration_mins INTEGER, status TEXT);
CREATE TABLE visit_items (id INTEGER PRIMARY KEY, visit_id INTEGER NOT NULL REFERENCES visits(id), treatment_id INTEGER NOT NULL REFERENCES treatments(id), qty INTEGER, unit_price REAL);
CREATE TABLE referrals (id INTEGER PRIMARY KEY, pet_id INTEGER REFERENCES pets(id), from_clinic_id INTEGER REFERENCES clinics(id), to_clinic_id INTEGER REFERENCES clinics(id), referred_on TEXT, reason TEXT);
CREATE TABLE suppliers (id INTEGER PRIMARY KEY, name TEXT, phone TEXT);
CREATE TABLE supplies (id INTEGER PRIMARY KEY, name TEXT, supplier_id INTEGER REFERENCES suppliers(id), unit_cost REAL, qty_in_stock INTEGER, reorder_level INTEGER);

INSERT INTO clinics VALUES (1,'Willow Court','Ashmere','2024-01-02'),(2,'Quayside','Brindlemouth','2024-01-03'),(3,'Foxglove House','Corvale','2024-01-05'),(4,'Old Mill','Dunhollow','2024-01-08');
INSERT INTO staff VALUES
(1,'Maren','Holloweck','Director',88000,'2024-01-02',1,NULL),(2,'Tobias','Quillfeather','Vet',67500,'2024-01-02',1,1),
(3,'Priya','Valdane','Vet',71200,'2024-01-03',2,1),(4,'Callum','Dreswick','Vet',58400,'2024-01-04',3,3),
(5,'Ines','Marlowick','Vet',61900,'2024-01-05',4,3),(6,'Owen','Tarnley','Vet',52300,'2024-01-08',1,2),
(7,'Freya','Oakenshaw','Nurse',31800,'2024-05-13',1,2),(8,'Idris','Pellworth','Nurse',29400,'2025-02-17',2,3),
(9,'Lucia','Fenbrook','Nurse',33600,'2024-09-02',3,4),(10,'Hamish','Corrowby','Receptionist',24100,'2025-08-11',2,3),
(11,'Nell','Astervale','Receptionist',25300,'2026-02-09',1,1),(12,'Ravi','Sundermoor','Nurse',27900,'2025-11-03',4,5);
INSERT INTO treatments VALUES
(1,'Health Check','Consultation',42),(2,'Emergency Exam','Consultation',125),(3,'Rabies Shot','Vaccination',58),(4,'Annual Booster','Vaccination',49.5),
(5,'Scale and Polish','Dental',210),(6,'Tooth Extraction','Dental',145),(7,'Neutering','Surgery',265),(8,'Lump Removal','Surgery',390),
(9,'Blood Panel','Diagnostics',88),(10,'Ultrasound','Diagnostics',172),(11,'Worming Tablet','Medication',9.5),(12,'Flea Drops','Medication',14.25),
(13,'Pain Relief','Medication',21),(14,'Hip Replacement','Surgery',2400),(15,'Allergy Screen','Diagnostics',198);
INSERT INTO suppliers VALUES (1,'Medlark','01632 960101'),(2,'Pawsden Wholesale','01632 960245'),(3,'Sterivane','01632 960377'),(4,'Norrowfield Labs','01632 960418');
INSERT INTO supplies VALUES
(1,'Syringes',1,0.35,820,300),(2,'Gauze Rolls',1,1.2,45,80),(3,'Suture Kits',3,7.8,62,40),(4,'Gloves',3,0.12,1400,500),(5,'Saline Bags',1,3.4,18,30),
(6,'Recovery Collars',2,4.6,0,15),(7,'Scalpel Blades',3,0.9,210,100),(8,'Catheters',1,2.75,96,50),(9,'Bedding Pads',2,0.65,130,150),(10,'Splints',1,11.5,27,10);

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<140),
p AS (SELECT i, json_extract('["Alma","Bruno","Celia","Dario","Edith","Felix","Greta","Hugo","Isla","Jonas","Keira","Leon","Mina"]','$['||(i%13)||']') f,
 json_extract('["Ambrell","Birchlow","Caddock","Dunmarrow","Elverby","Frayling","Gorsewell","Hartrick","Ivenshaw","Jessamy","Kettlewick"]','$['||(i%11)||']') l FROM n)
INSERT INTO owners SELECT i,f,l,CASE WHEN i%17=5 THEN NULL ELSE lower(f||'.'||l)||'@example.com' END,printf('07700 900%03d',i*37%1000),
 json_extract('["Ashmere","Ashmere","Ashmere","Brindlemouth","Brindlemouth","Corvale","Dunhollow","Eastwold"]','$['||((i*i*7+i*3)%149%8)||']'),
 date('2024-01-02','+'||CASE WHEN i<=125 THEN i/20 ELSE (i-125)*59 END||' days') FROM p;

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<210),
p AS (SELECT i,(i*i*5+i*11)%223%11 s FROM n)
INSERT INTO pets SELECT i,CASE WHEN i<=120 THEN i WHEN i%23=0 THEN 17 WHEN i>200 THEN i-75 ELSE 1+(i*i*3+i)%113 END,
 json_extract('["Bis","Pip","Mo","Tan","Zu","Wil","Ro","Fen","Lu","Bam","Dax","Kip","Nor","Sha","Tof"]','$['||(i%15)||']')||json_extract('["ko","by","la","ster","ny","kin","ro","zie","do","va","let","mi","sy","wick"]','$['||(i%14)||']'),
 CASE WHEN s<5 THEN 'Dog' WHEN s<8 THEN 'Cat' WHEN s<10 THEN 'Rabbit' ELSE 'Ferret' END,CASE WHEN i*i%19<9 THEN 'Female' ELSE 'Male' END,
 round(CASE WHEN s<5 THEN 6+(i*53%211)*0.19 WHEN s<8 THEN 2.8+(i*53%211)*0.02 ELSE 0.9+(i*53%211)*0.01 END,2),i*7%13<5,CASE WHEN i*5%31<4 THEN NULL ELSE 'MC'||(410000+i*379) END FROM p;

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<800),
p AS (SELECT i,(i*i*31+i*17)%1009 a,(i*i*13+i*101)%997 b,(i*i*47+i*29)%1013 c FROM n),
q AS (SELECT *,json_extract('[2,2,2,3,3,3,3,4,4,5,6]','$['||(b%11)||']') v FROM p)
INSERT INTO visits SELECT i,CASE WHEN i%61=0 THEN 44 ELSE 1+(a+i)%197 END,v,(SELECT clinic_id FROM staff WHERE id=v),
 date('2026-06-30','-'||((800-i)*(2200-i)/1970+(i<800)*(c%5))||' days'),10+5*(a%9)+5*(v=4),CASE WHEN c%19<2 THEN 'cancelled' WHEN c%19=2 THEN 'missed' ELSE 'completed' END FROM q;

WITH k(j) AS (VALUES (1),(2),(3)),
p AS (SELECT v.id i,j,v.visit_date d,1+((v.id*v.id*7+v.id*j*53+j*211)%1019%17)%13 t FROM visits v,k WHERE status='completed' AND j<=1+v.id*v.id%43%3)
INSERT INTO visit_items (visit_id,treatment_id,qty,unit_price) SELECT i,t,CASE WHEN t>10 THEN 1+(i+j)%6 WHEN t=6 THEN 1+i%3 ELSE 1 END,
 round(list_price*CASE WHEN d<'2025-01-01' THEN 0.92 ELSE 1 END,2) FROM p JOIN treatments ON treatments.id=t ORDER BY i,j;

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<46),
p AS (SELECT i,1+i*i%53%4 f FROM n)
INSERT INTO referrals SELECT i,1+i*71%197,f,CASE WHEN f<>2 AND i%3>0 THEN 2 ELSE 1+(f+i%2)%4 END,date('2024-02-01','+'||(i*19-i%7)||' days'),
 json_extract('["Orthopaedics","Cardiology","Orthopaedics","Dermatology","Oncology"]','$['||(i*i%47%5)||']') FROM p;
