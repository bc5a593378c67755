-- An island ferry company's on-time performance log and fleet list. All names are invented. Records end on 2025-06-30.
CREATE TABLE fleet_list (VSL_CD TEXT, VSL_NAME TEXT, BUILT INTEGER, PAX_CAP INTEGER, CAR_CAP INTEGER, LEN_M REAL, SPEED_KN REAL, PROPULSION TEXT);
INSERT INTO fleet_list VALUES ('SKU','Grey Skua',1994,650,110,94.0,16.5,'Diesel'),('MOR','Lady Morven',2007,720,130,101.5,18.0,'Diesel'),('TER','Sea Tern',2019,420,60,68.2,14.0,'Hybrid'),
('ISL','Island Promise',2015,900,165,117.0,21.5,'LNG'),('PUF','Little Puffin',1986,310,45,52.4,11.0,'Diesel'),('AUR','Aurora Sound',2022,380,52,61.0,13.0,'Electric'),('NOR','Northern Wake',2025,560,95,88.3,19.0,'Hybrid');
CREATE TABLE otp_sailings_log (SAIL_ID INTEGER, SAIL_DT DATE, DOW TEXT, SCHED_DEP TEXT, RTE_CD TEXT, FROM_PORT TEXT, TO_PORT TEXT, VSL_CD TEXT, STATUS TEXT, DELAY_MINS INTEGER, DELAY_RSN TEXT, PAX INTEGER, VEH INTEGER, WIND_KN INTEGER, "Wave Ht m" REAL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<590),
h AS (SELECT i,(i*i*39+i*67)%1009 a,(i*i*81+i*11)%1013 b,(i*i*117+i*29)%1019 c,(i*i*143+i*53)%1021 d,(i*i*21+i*83)%1031 e,date('2025-06-30','-'||((i-1)*419%1087)||' days') t FROM n),
g AS (SELECT *,min(a%6,b%8) r,CASE WHEN i IN(44,310,502) THEN 'Late' WHEN i=171 OR c%19<12 THEN 'On Time' WHEN c%19<17 THEN 'Late' ELSE 'Cancelled' END s FROM h)
INSERT INTO otp_sailings_log SELECT 8000+i,t,substr('SunMonTueWedThuFriSat',1+3*strftime('%w',t),3),json_extract('["07:15","09:40","12:30","15:05","18:20"]','$['||min(d%5,e%7)||']'),'R'||(r+1),
 json_extract('["Ardmuir","Skellay","Ardmuir","Port Ennor","Kilbrae","Ardmuir"]','$['||r||']'),json_extract('["Skellay","Ardmuir","Hessa","Tolm","Skellay","Tolm"]','$['||r||']'),
 json_extract('["SKU","MOR","TER","ISL","PUF","AUR"]','$['||min(e%6,a%7)||']'),s,
 CASE WHEN i=44 THEN 185 WHEN i=310 THEN 142 WHEN i=502 THEN 121 WHEN s='Late' THEN 6+min(d%95,b%89) WHEN s='On Time' THEN 0 END,
 CASE WHEN s<>'On Time' THEN json_extract('["Weather","Technical","Loading","Crew shortage","Tide"]','$['||min(b%5,d%6)||']') END,
 CASE WHEN i=171 THEN 308 WHEN s<>'Cancelled' THEN 14+i*127%281 END,CASE WHEN s<>'Cancelled' THEN 2+d%43 END,3+a%27+(s='Cancelled')*(10+b%15),CASE WHEN i=260 THEN 5.8 ELSE (2+e%37)/10.0 END FROM g;
