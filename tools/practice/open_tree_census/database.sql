-- A city's street-tree census and ward profile sheet. All names are invented. Records end on 2025-08-29.
CREATE TABLE ward_profile (ward_cd TEXT, ward_nm TEXT, boro TEXT, pop2020 INTEGER, area_ha INTEGER, canopy_pct REAL, n_parks INTEGER, forester TEXT);
INSERT INTO ward_profile VALUES ('W01','Abbeygate','Northbank',18420,312,21.4,6,'Ruth Ansel'),('W02','Millrace','Northbank',24110,268,14.2,3,'Ruth Ansel'),
('W03','Heron Quay','Southbank',31250,190,8.7,2,'Kofi Brandt'),('W04','Larch Hill','Uplands',12980,540,33.9,11,'Jun Pellow'),('W05','Tanyard','Southbank',27640,221,11.5,4,'Kofi Brandt'),
('W06','Saint Orrin','Northbank',15730,365,26.1,8,'Alma Reyk'),('W07','Copperfields','Uplands',9860,610,29.3,7,'Jun Pellow'),('W08','New Docks','Southbank',4310,148,3.2,1,'Kofi Brandt');
CREATE TABLE street_trees_census (tree_no INTEGER, spc_common TEXT, genus TEXT, trunk_diam_cm REAL, ht_m REAL, crown_spread_m REAL, cond TEXT, yr_planted INTEGER, st_name TEXT, ward_cd TEXT, site_typ TEXT, native_yn TEXT, wires_ovhd TEXT, pavement_dmg TEXT, co2_kg_yr REAL, surv_dt DATE);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<580),
h AS (SELECT i,(i*i*63+i*5)%1009 a,(i*i*87+i*47)%1013 b,(i*i*19+i*71)%1019 c,(i*i*131+i*23)%1021 d,(i*i*149+i*37)%1031 e FROM n),
g AS (SELECT *,min(a%9,b%11) s,min(c%10,d%13) w FROM h)
INSERT INTO street_trees_census SELECT 20000+i,json_extract('["Plane","Field Maple","Lime","Red Oak","Silver Birch","Wild Cherry","Red Maple","Holm Oak","Ginkgo"]','$['||s||']'),
 json_extract('["Platanus","Acer","Tilia","Quercus","Betula","Prunus","Acer","Quercus","Ginkgo"]','$['||s||']'),round(6+(i*233%587)/5.0,1),round(2+(i*149%593)/20.0,2),1+e%140/10.0,
 CASE WHEN e%17<9 THEN 'Good' WHEN e%17<14 THEN 'Fair' WHEN e%17<16 THEN 'Poor' ELSE 'Dead' END,CASE WHEN i=333 THEN 1902 WHEN d%11=0 THEN 2012 ELSE 1950+b%72 END,
 json_extract('["Cloister Walk","Weir Road","Anchor Street","Summit Avenue","Currier Lane","Chapel Row","Smelter Way","Prior Street","Sluice Lane","Beacon Drive"]','$['||w||']'),
 json_extract('["W01","W02","W03","W04","W05","W06","W07","W01","W02","W04"]','$['||w||']'),json_extract('["Pit","Verge","Median","Planter"]','$['||min(a%4,e%5)||']'),
 CASE WHEN s IN(1,2,4,5) THEN 'Y' ELSE 'N' END,CASE WHEN b%5=0 THEN 'Y' ELSE 'N' END,CASE WHEN c%7=0 THEN 'Y' ELSE 'N' END,CASE WHEN e%17<16 THEN 3+(i*101%599)/10.0 END,date('2025-08-29','-'||((i-1)*347%1039)||' days') FROM g;
