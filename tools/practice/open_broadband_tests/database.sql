-- Crowd-sourced broadband speed tests with a regulator's area sheet. All names are invented. Records end on 2025-11-30.
CREATE TABLE area_ref (area_cd TEXT, area_nm TEXT, rgn_nm TEXT, urb_rur TEXT, n_premises INTEGER, fibre_cov_pct REAL, pop_2021 INTEGER, area_km2 REAL);
INSERT INTO area_ref VALUES ('A10','Castlebridge','Midvale','urban',84200,88.5,191000,64.2),('A11','Norhaven','Coastal','urban',51750,79.1,118400,48.9),('A12','Ember Green','Midvale','suburban',22300,66.4,54100,71.5),
('A13','Stoke Farrow','Midvale','rural',6900,31.8,15200,310.0),('A14','Gannet Bay','Coastal','suburban',17450,58.2,39800,55.3),('A15','High Corrie','Uplands','rural',2850,12.6,6100,842.7),
('A16','Wickmoor','Uplands','rural',4600,24.9,10350,497.1),('A17','Outer Sule','Coastal','rural',410,4.5,870,93.8);
CREATE TABLE speedtests_raw (test_id INTEGER, test_dt TEXT, hr_of_day INTEGER, isp TEXT, conn_tech TEXT, area_cd TEXT, dl_mbps REAL, ul_mbps REAL, ping_ms REAL, jitter_ms REAL, pkt_loss_pct REAL, advertised_mbps INTEGER, device TEXT, on_wifi BOOLEAN, mthly_price REAL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<570),
h AS (SELECT i,(i*i*65+i*83)%1009 a,(i*i*115+i*23)%1013 b,(i*i*133+i*47)%1019 c,(i*i*173+i*71)%1021 d,(i*i*75+i*103)%1031 e FROM n),
g AS (SELECT *,min(a%5,b%7) t FROM h),k AS (SELECT *,json_extract('[900,350,40,150,100]','$['||t||']') adv FROM g)
INSERT INTO speedtests_raw SELECT 100000+i,date('2025-11-30','-'||((i-1)*457%1061)||' days'),max(c%24,e%21),json_extract('["Zipline","Corvid Net","BlueMast","Hearth Telecom","Nimbus","Fenlink"]','$['||min(c%6,d%8)||']'),
 json_extract('["Fibre","Cable","DSL","5G","Satellite"]','$['||t||']'),'A'||(10+min(e%7,a%9)),round(adv*(0.15+(i*223%571)/620.0),2),round(adv*(0.03+(i*163%577)/2500.0),2),round(3+t*11+(i*109%587)/13.0,2),(1+d%180)/10.0,
 CASE WHEN b%5=0 THEN (1+e%45)/10.0 ELSE 0 END,adv,json_extract('["phone","laptop","desktop","tablet"]','$['||min(b%4,d%5)||']'),d%3>0,CASE WHEN e%8>0 THEN 19.5+adv/25+c%14 END FROM k;
