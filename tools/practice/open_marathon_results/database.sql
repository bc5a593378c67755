-- Results of a city marathon over four editions, one row per entry. All names are invented. Records end on 2025-09-28.
CREATE TABLE results_all_yrs (BIB INTEGER, YR INTEGER, RUNNER TEXT, SEX TEXT, AGE INTEGER, AGEGRP TEXT, NAT TEXT, CLUB TEXT, WAVE TEXT, STAT TEXT, HALF_MIN REAL, "Finish Mins" REAL, PACE_MINKM REAL, POS_OVR INTEGER, FIRSTTIMER INTEGER, CHARITY_EUR INTEGER);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<480),
h AS (SELECT i,(i*i*47+i*7)%1009 a,(i*i*73+i*19)%1013 b,(i*i*109+i*31)%1019 c,(i*i*29+i*53)%1021 d,(i*i*113+i*3)%1031 e,134+(i*199%487)*0.4 f FROM n),
g AS (SELECT *,CASE WHEN i=141 THEN 79 WHEN i=302 THEN 18 ELSE 19+b%27+c%24 END ag,CASE WHEN e%14=0 THEN 'DNF' WHEN e%37=1 THEN 'DSQ' ELSE 'Finished' END s FROM h)
INSERT INTO results_all_yrs SELECT 1000+i,2025-min(a%4,d%7),
 json_extract('["Anke","Bram","Cora","Dario","Elin","Farid","Greta","Hugo","Ines","Jonas","Katya","Luc","Mira","Nils","Orla","Pavel","Rosa","Sven","Tilda","Viktor"]','$['||(i%20)||']')||' '||json_extract('["Aldering","Brusk","Calvet","Dorrin","Esker","Falkner","Grell","Hovland","Imrie","Jessop","Korda","Lunt","Maresh","Norvik","Ostrel","Pradel","Quarrie","Rennick","Solberg","Tarvin","Ulmer","Voskel","Wendt","Zeller"]','$['||((i-1)/20)||']'),
 CASE WHEN i%2=0 THEN 'F' ELSE 'M' END,ag,CASE WHEN ag<30 THEN '18-29' WHEN ag<40 THEN '30-39' WHEN ag<50 THEN '40-49' WHEN ag<60 THEN '50-59' ELSE '60+' END,
 json_extract('["Netherlands","Germany","Belgium","France","Ireland","Norway","Spain","Kenya"]','$['||min(c%8,d%9)||']'),
 CASE WHEN a%3>0 THEN json_extract('["Dune Striders","Polder AC","Night Owls","Harbour Harriers","Team Tortoise"]','$['||min(b%5,e%6)||']') END,
 CASE WHEN f<155 THEN 'Elite' WHEN f<205 THEN 'Red' WHEN f<275 THEN 'Blue' ELSE 'Green' END,s,round(f*0.47+d%40/10.0,2),CASE WHEN s='Finished' THEN round(f,1) END,CASE WHEN s='Finished' THEN round(f/42.195,2) END,NULL,d%4=0,CASE WHEN b%3=0 THEN 50+(i*83%491)*5 END FROM g;
DELETE FROM results_all_yrs WHERE SEX='F' AND BIB%14=0;
UPDATE results_all_yrs SET POS_OVR=1+(SELECT COUNT(*) FROM results_all_yrs r WHERE r.YR=results_all_yrs.YR AND r."Finish Mins"<results_all_yrs."Finish Mins") WHERE STAT='Finished';
