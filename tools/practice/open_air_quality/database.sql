-- Air-quality monitoring sites and their daily summaries, as exported by an environment agency. All names are invented. Records end on 2025-12-31.
CREATE TABLE aq_sites_meta (stn_cd TEXT, stn_nm TEXT, town TEXT, site_typ TEXT, elev_m INTEGER, yr_open INTEGER, oper TEXT, lat REAL, lon REAL);
INSERT INTO aq_sites_meta VALUES
('DV1','Foundry Street','Dravenport','Traffic',22,1998,'City Council',53.41,-2.11),('DV2','Linnet Park','Dravenport','Background',47,2004,'City Council',53.44,-2.16),
('KM1','Coke Wharf','Kelmouth','Industrial',6,1991,'Port Authority',53.12,-2.87),('DV3','Ring Road East','Dravenport','Traffic',31,2012,'Airwatch Ltd',53.42,-2.03),
('AS1','Market Cross','Astwick','Traffic',88,2009,'Airwatch Ltd',53.77,-1.74),('KM2','Seaview School','Kelmouth','Background',15,2016,'City Council',53.15,-2.91),
('HB1','Blea Fell','Hobbleby','Rural',412,1995,'University',54.21,-2.35),('AS2','Kiln Lane','Astwick','Industrial',102,2018,'Airwatch Ltd',53.79,-1.69),
('TN1','Bus Interchange','Tunnock','Traffic',64,2020,'City Council',52.96,-1.92),('HB2','Orchard Farm','Hobbleby','Rural',236,2025,'University',54.18,-2.29),
('DV4','Canal Basin','Dravenport','Background',19,2024,'City Council',53.39,-2.13);
CREATE TABLE daily_aq_2023_2025 (stn_cd TEXT, "Date" TEXT, PM25_ugm3 REAL, PM10_ugm3 REAL, NO2_ppb REAL, O3_ppb REAL, "Avg Temp C" REAL, RH_pct INTEGER, wind_ms REAL, wind_dir TEXT, AQI INTEGER, AQI_cat TEXT);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<540),
h AS (SELECT i,(i*i*31+i*17)%1009 a,(i*i*67+i*37)%1013 b,(i*i*103+i*9)%1019 c,i*227%541 p,date('2025-12-31','-'||((i-1)*373%1093)||' days') t FROM n),
g AS (SELECT *,12+p*p/2000+max(0,p-530)*3 q FROM h)
INSERT INTO daily_aq_2023_2025 SELECT json_extract('["DV1","DV2","KM1","DV3","AS1","KM2","HB1","AS2","TN1"]','$['||min(a%9,b%13)||']'),t,
 2+p/10.0,round(6+p/7.0+c%90/10.0,1),3+(i*131%547)/10.0,CASE WHEN c%9>0 THEN 8+(i*313%557)/10.0 END,round(22-abs(strftime('%j',t)-200)/8.0+(b%90-40)/10.0,1),35+a%63,(c%131)/10.0,
 json_extract('["SW","W","S","NW","N","E","NE","SE"]','$['||min(b%8,c%9)||']'),q,CASE WHEN q<=50 THEN 'Good' WHEN q<=100 THEN 'Moderate' WHEN q<=150 THEN 'Unhealthy' ELSE 'Very Unhealthy' END FROM g;
