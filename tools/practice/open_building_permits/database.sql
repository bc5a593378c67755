-- Building permit applications from a town's open-data portal. All names are invented. Records end on 2025-03-31.
CREATE TABLE Permits_Export_Mar25 ("Permit No" TEXT, PERMTYPE TEXT, PROPUSE TEXT, "Site Address" TEXT, NBHD TEXT, ZIPCD TEXT, CONTRACTOR TEXT, APPLDATE TEXT, ISSUEDATE TEXT, CURRSTATUS TEXT, ESTCOST INTEGER, FEEPAID REAL, SQFT INTEGER, STORIES INTEGER, UNITSADDED INTEGER, DAYSTOISSUE INTEGER, HISTDIST TEXT);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<510),
h AS (SELECT i,(i*i*49+i*73)%1009 a,(i*i*105+i*17)%1013 b,(i*i*123+i*41)%1019 c,(i*i*163+i*61)%1021 d,(i*i*35+i*97)%1031 e,i*191%521 p,(i*i*443+i*7)%1069 ago FROM n),
g AS (SELECT *,min(a%7,b%9) ty,min(c%6,d%8) nb,CASE WHEN i=222 THEN 210 ELSE 2+min(b%90,e%97) END w FROM h),
k AS (SELECT *,CASE WHEN i=222 THEN 'Issued' WHEN w>ago OR e%23=0 THEN 'Pending' WHEN e%23<3 THEN 'Denied' WHEN e%23=3 THEN 'Withdrawn' WHEN e%23<12 OR ago<200 THEN 'Issued' ELSE 'Completed' END s FROM g)
INSERT INTO Permits_Export_Mar25 SELECT 'BP-'||(3000+i),json_extract('["Alteration","Roofing","Electrical","New Construction","Plumbing","Solar","Demolition"]','$['||ty||']'),
 CASE WHEN d%13<7 THEN 'Residential' WHEN d%13<10 THEN 'Commercial' WHEN d%13<12 THEN 'Mixed Use' ELSE 'Industrial' END,(10+i)||' '||json_extract('["Alder St","Quarry Rd","Finch Ave","Dunlin Way","Canal St","Vesper Blvd","Tolliver Ln"]','$['||(i%7)||']'),
 json_extract('["Eastmoor","Old Town","Brickyard","Fairlea","Signal Hill","The Flats"]','$['||nb||']'),'5810'||(1+nb/2),
 CASE WHEN a%9>0 THEN json_extract('["Harkness Builders","Plumbline LLC","Ortega & Vane","TrueNorth Homes","Kestrel Works","Bell Rock Construction"]','$['||min(b%6,c%7)||']') END,
 date('2025-03-31','-'||ago||' days'),CASE WHEN s IN('Issued','Completed') THEN date('2025-03-31','-'||(ago-w)||' days') END,s,(900+p*p/4+p*20)*(CASE WHEN ty=3 THEN 23 ELSE 1 END),60+p*2.5+(ty=3)*1800,
 120+(i*269%523)*14,CASE WHEN i=140 THEN 14 ELSE 1+min(a%5,e%4) END,CASE WHEN ty=3 AND (d%13<7 OR d%13 IN(10,11)) THEN 1+c%18 ELSE 0 END,CASE WHEN s IN('Issued','Completed') THEN w END,CASE WHEN nb=1 AND b%3>0 OR b%29=0 THEN 'Y' ELSE 'N' END FROM k;
