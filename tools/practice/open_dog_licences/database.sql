-- A city's export of dog licences. All names are invented. Records end on 2026-06-30.
CREATE TABLE dog_licences_export (LicenceNo TEXT, AnimalName TEXT, AnimalGender TEXT, AnimalBirthYr INTEGER, PrimaryBreed TEXT, PrimaryColour TEXT, Desexed TEXT, Microchip_YN TEXT, DangerousFlag TEXT, LicType TEXT, FeePaid REAL, OwnerSuburb TEXT, OwnerPcode INTEGER, IssuedDt TEXT, LicYear INTEGER, WtKg REAL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<560), h AS (SELECT i,(i*i*41+i*13)%2003 a,(i*i*59+i*31)%2011 b,(i*i*73+i*19)%2017 c,(i*i*97+i*7)%2027 d,date('2026-06-30','-'||((i*389+3)%1093)||' days') t FROM n)
INSERT INTO dog_licences_export SELECT 'D'||(20000+i),
 CASE i WHEN 17 THEN 'SIR WAFFLES' WHEN 88 THEN 'PUMPERNICKEL' WHEN 203 THEN 'ZIGZAG' ELSE json_extract('["BISCUIT","LUNA","OTTO","PEPPER","MILO","HAZEL","RUFUS","TILLY","BANJO","NELL","SCOUT","MOSS"]','$['||MIN(a%12,b%13,d%17)||']') END,
 CASE WHEN c%9<5 THEN 'M' ELSE 'F' END,CASE i WHEN 88 THEN 2007 ELSE 2023-MIN(d%14,a%17) END,
 json_extract('["LABRADOR","KELPIE","BEAGLE","POODLE","BORDER COLLIE","GREYHOUND","PUG","DACHSHUND"]','$['||MIN(b%8,c%11)||']'),
 json_extract('["BLACK","BROWN","WHITE","TAN","BRINDLE","GREY"]','$['||MIN(d%6,c%7)||']'),CASE WHEN a%10<7 THEN 'Y' ELSE 'N' END,CASE WHEN b%9=2 THEN 'N' ELSE 'Y' END,CASE WHEN d%23=1 THEN 'Y' ELSE 'N' END,
 CASE WHEN a%11<7 THEN 'Standard' WHEN a%11<9 THEN 'Pensioner' WHEN a%11=9 THEN 'Working' ELSE 'Assistance' END,CASE WHEN a%11<7 THEN 48+d%5*12.5 WHEN a%11<10 THEN 22+d%3*4 ELSE 0 END,
 json_extract('["Marrowby","East Tindal","Quill Park","Sefford","Orrin Bay","Larkhollow"]','$['||MIN(c%6,a%7)||']'),7310+MIN(c%6,a%7)*2,t,CAST(substr(t,1,4) AS INTEGER),3+(i*211)%563*0.07 FROM h;
