-- Annual quarry production returns from a minerals survey. All names are invented. Records end on 2025-12-31.
CREATE TABLE quarry_sites (SITE_ID INTEGER, SITE_NAME TEXT, OPERATOR_NM TEXT, COUNTY TEXT, COMMODITY TEXT, SITE_STAT TEXT, YR_OPENED INTEGER, AREA_HA REAL, MAXDEPTH_M INTEGER, RAIL_LINK TEXT, LAT_DD REAL, LON_DD REAL);
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i+1 FROM n WHERE i<71), h AS (SELECT i,(i*i*37+i*11+5)%1009 a,(i*i*53+i*29+7)%1013 b,(i*i*71+i*17+3)%1019 c FROM n)
INSERT INTO quarry_sites SELECT 4100+i*3,
 json_extract('["RAVEN","COLD","HOLLIN","BRACK","STANG","WITHY","GORSE","MARL","TARN"]','$['||(i%9)||']')||' '||json_extract('["HILL","EDGE","MOOR","BANK","SCAR","FIELD","HEAD","WOOD"]','$['||(i/9)||']'),
 json_extract('["DORVAN AGGREGATES","KELLICK STONE","ASHGILL MINERALS","PENROW BROS","TOLLAND ROCK"]','$['||MIN(a%5,c%6)||']'),
 json_extract('["Harnshire","Eskmoor","Caldwick","Wendale","Norlow"]','$['||MIN(b%5,a%6)||']'),
 json_extract('["Limestone","Sand and gravel","Granite","Sandstone","Slate","Chalk"]','$['||MIN(c%6,b%8)||']'),
 CASE WHEN a%9=0 THEN 'CLOSED' WHEN a%9=4 THEN 'DORMANT' ELSE 'ACTIVE' END,1890+(i*47+9)%127,4+(i*89+20)%311*0.5,12+(i*31+4)%139,CASE WHEN c%5=1 THEN 'Y' ELSE 'N' END,53+a/1000.0,-3+b/1000.0 FROM h;
CREATE TABLE annual_prod (SITE_ID INTEGER, RPT_YEAR INTEGER, PROD_TONNES INTEGER, SALES_VAL_GBP INTEGER, EXPORT_T INTEGER, WASTE_T INTEGER, AVG_EMPL INTEGER, N_INJURIES INTEGER, EST_FLAG TEXT);
WITH y(yr) AS (VALUES (2022),(2023),(2024),(2025)), h AS (SELECT SITE_ID s,yr,(SITE_ID*SITE_ID*13+yr*SITE_ID*7)%2003 a FROM quarry_sites,y WHERE SITE_STAT='ACTIVE' OR (SITE_STAT='DORMANT' AND yr<2024))
INSERT INTO annual_prod SELECT s,yr,9000+a*311+s,(9000+a*311)*(9+s%17),CASE WHEN a%4=0 THEN NULL ELSE a%97*83 END,500+a%211*37,4+(a+s)%113,a%7*(a%3)/3,CASE WHEN a%8=1 THEN 'Y' ELSE 'N' END FROM h;
