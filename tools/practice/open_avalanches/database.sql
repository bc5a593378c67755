-- Reported avalanches from a mountain warning service. All names are invented. Records end on 2026-04-30.
CREATE TABLE avalanche_obs (obs_id INTEGER, obs_date TEXT, yr INTEGER, "mtn.range" TEXT, path_name TEXT, aval_type TEXT, trigger_cat TEXT, activity TEXT, aspect TEXT, "start.elev.m" INTEGER, "slope.deg" INTEGER, "width.m" INTEGER, "runout.len.m" INTEGER, danger_lvl INTEGER, "no.caught" INTEGER, "no.injured" INTEGER, "no.dead" INTEGER, road_closed TEXT);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<380), h AS (SELECT i,(i*i*43+i*17)%2003 a,(i*i*61+i*23)%2011 b,(i*i*79+i*5)%2017 c,(i*i*101+i*37)%2027 d FROM n),
g AS (SELECT *,date((2026-MIN(a%4,d%5))||'-04-30','-'||(c%118)||' days') t,MIN(b%10,c%13) p,MIN(d%5,a%7) k FROM h)
INSERT INTO avalanche_obs SELECT 7000+i,t,CAST(substr(t,1,4) AS INTEGER),json_extract('["Varnok","Selden Alps","Korrin","High Tessel"]','$['||(p%4)||']'),
 json_extract('["Widow Chute","Long Gully","Organ Pipes","Goat Slide","Miners Bowl","The Funnel","Crow Face","Broken Rib","Silver Apron","Kettle Run"]','$['||p||']'),
 json_extract('["SLAB","WET LOOSE","DRY LOOSE","GLIDE","CORNICE"]','$['||MIN(a%5,b%7)||']'),json_extract('["Natural","Skier","Explosive","Snowmobile","Climber"]','$['||k||']'),
 CASE k WHEN 1 THEN CASE WHEN b%3=0 THEN 'off-piste' ELSE 'touring' END WHEN 3 THEN 'snowmobiling' WHEN 4 THEN 'climbing' END,
 json_extract('["N","NE","E","NW","SE","W","S","SW"]','$['||MIN(c%8,d%9)||']'),1500+(i*577)%1709,28+b%23,10+(i*149)%431,60+(i*733)%1601,1+(a%3+d%3),
 CASE WHEN k IN (1,3,4) THEN CASE i%97 WHEN 5 THEN 7 ELSE 1+c%4 END ELSE 0 END,CASE WHEN k IN (1,3,4) THEN c%4/2 ELSE 0 END,CASE WHEN k IN (1,3,4) AND b%5=0 THEN 1+c%4/3 ELSE 0 END,CASE WHEN d%7=2 THEN 'Y' ELSE 'N' END FROM g;
