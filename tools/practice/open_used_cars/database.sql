-- Used-car adverts saved from a classifieds site. All names are invented. Records end on 2024-11-30.
CREATE TABLE autos_scrape_v2 (adId INTEGER, mk TEXT, mdl TEXT, modelYr INTEGER, bodyTyp TEXT, fuel TEXT, trans TEXT, odo_km INTEGER, eng_cc INTEGER, hp INTEGER, extCol TEXT, nDoors INTEGER, prevOwners INTEGER, askPrice INTEGER, sellerTyp TEXT, city TEXT, accidentFree BOOLEAN, datePosted TEXT, nViews INTEGER);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<520),
h AS (SELECT i,(i*i*57+i*13)%1009 a,(i*i*77+i*41)%1013 b,(i*i*23+i*59)%1019 c,(i*i*127+i*11)%1021 d,(i*i*139+i*61)%1031 e FROM n),
g AS (SELECT *,min(a%12,b%17) m FROM h)
INSERT INTO autos_scrape_v2 SELECT 55000+i,json_extract('["Velora","Korrin","Tamsa","Ostrand","Belmar","Zenko"]','$['||(m/2)||']'),
 json_extract('["Pico","Strada","Ranch","Lumo","Breeze","Atlan","Nordic","Fjell","Regent","Sprite","Kite","Haul"]','$['||m||']'),
 CASE WHEN i=217 THEN 1994 ELSE 2006+c%9+d%10 END,json_extract('["hatchback","sedan","SUV","hatchback","hatchback","SUV","wagon","SUV","sedan","convertible","coupe","van"]','$['||m||']'),
 CASE WHEN e%12<6 THEN 'petrol' WHEN e%12<9 THEN 'diesel' WHEN e%12<11 THEN 'hybrid' ELSE 'electric' END,CASE WHEN c%5<2 OR e%12>8 THEN 'auto' ELSE 'manual' END,
 3100+(i*181%523)*470,CASE WHEN e%12<11 THEN 1000+d%21*100 END,CASE WHEN i=96 THEN 410 ELSE 65+d%21*8+a%37 END,
 json_extract('["black","silver","white","blue","red","green","yellow"]','$['||min(b%7,e%8)||']'),CASE WHEN m IN(9,10) THEN 2 WHEN m IN(1,8) THEN 4 ELSE 5 END,1+min(a%5,d%6),
 1200+(i*293%521)*(i*293%521)/9+(i*293%521)*10,CASE WHEN d%8<5 THEN 'dealer' ELSE 'private' END,json_extract('["Marlstad","Evering","Port Sable","Grunau","Tolley"]','$['||min(c%7,e%5)||']'),b%6>0,date('2024-11-30','-'||((i-1)*359%1051)||' days'),12+(i*157%541)*4 FROM g;
