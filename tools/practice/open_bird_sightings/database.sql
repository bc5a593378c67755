-- A birding club's downloaded sightings with its species checklist. All names are invented. Records end on 2024-05-31.
CREATE TABLE spp_list (sp_cd TEXT, comName TEXT, famName TEXT, wingspan_cm INTEGER, mass_g INTEGER, cons_status TEXT, migr INTEGER, diet TEXT);
INSERT INTO spp_list VALUES
('REFI','Reed Finch','Finches',24,21,'Least Concern',0,'seeds'),('ASWA','Ashy Warbler','Warblers',18,11,'Least Concern',1,'insects'),
('COTE','Copper Teal','Ducks',61,340,'Least Concern',1,'plants'),('SLHE','Slate Heron','Herons',172,1650,'Near Threatened',0,'fish'),
('DUPL','Dune Plover','Waders',46,63,'Vulnerable',1,'insects'),('MOHA','Moor Hawk','Raptors',112,720,'Least Concern',0,'mammals'),
('BRFI','Bramble Finch','Finches',26,27,'Least Concern',1,'seeds'),('FEWA','Fen Warbler','Warblers',17,9,'Vulnerable',1,'insects'),
('PISH','Pied Shoveler','Ducks',79,610,'Near Threatened',1,'plants'),('SASN','Salt Snipe','Waders',43,108,'Endangered',1,'insects'),
('CREA','Crag Eagle','Raptors',208,4300,'Endangered',0,'mammals'),('TICU','Tide Curlew','Waders',91,790,'Vulnerable',1,'insects'),
('GHEG','Ghost Egret','Herons',98,480,'Endangered',1,'fish'),('LISA','Lilac Sandpiper','Waders',37,52,'Least Concern',1,'insects');
CREATE TABLE obs_download (obsId INTEGER, sp_cd TEXT, obsDt DATE, yr INTEGER, locName TEXT, habitat TEXT, howMany INTEGER, obsvr TEXT, behav TEXT, dur_min INTEGER, dist_km REAL, hasPhoto INTEGER, verified INTEGER, lat REAL, lng REAL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<560),
h AS (SELECT i,(i*i*43+i*19)%1009 a,(i*i*61+i*23)%1013 b,(i*i*79+i*3)%1019 c,(i*i*83+i*41)%1021 d,(i*i*107+i*13)%1031 e,date('2024-05-31','-'||((i-1)*401%1091)||' days') t FROM n)
INSERT INTO obs_download SELECT 91000+i,json_extract('["REFI","ASWA","COTE","SLHE","DUPL","MOHA","BRFI","FEWA","PISH","SASN","CREA","TICU"]','$['||min(a%12,b%15)||']'),t,strftime('%Y',t),
 json_extract('["Withy Marsh","Gull Spit","Harrow Wood","Tarn Reservoir","Ketter Common","Old Saltings","Pinner Copse"]','$['||min(c%7,d%9)||']'),
 json_extract('["wetland","coast","woodland","wetland","grassland","coast","woodland"]','$['||min(c%7,d%9)||']'),
 CASE WHEN i=203 THEN 240 WHEN i=88 THEN 155 WHEN i=419 THEN 131 ELSE 1+(e%11)*(a%7) END,
 json_extract('["Ida Penhale","Tom Rusk","Mei Corrow","Owen Blythe","Sara Quist","Dev Anand-Holt"]','$['||min(e%6,a%7)||']'),
 json_extract('["feeding","flying","singing","roosting","nesting"]','$['||min(b%5,d%7)||']'),5+i*71%233,CASE WHEN d%5>0 THEN (1+c%89)/10.0 END,b%4=0,e%7>0,52+min(c%7,d%9)*0.07,1.1-min(c%7,d%9)*0.04 FROM h;
