-- Monthly electricity meter readings from a smart-meter trial, with meter and tariff sheets. All names are invented. Records end on 2024-12-31.
CREATE TABLE tariff_tbl (trf_cd TEXT, trf_name TEXT, supplier TEXT, unit_rate_p REAL, standing_chg_p REAL, is_green INTEGER, term_mths INTEGER, exit_fee INTEGER);
INSERT INTO tariff_tbl VALUES ('STD','Everyday','Voltara',28.6,53.0,0,0,0),('FX2','Steady Two','Voltara',26.1,49.5,0,24,120),('ECO','Leaf Saver','Brightmoor Energy',29.8,45.0,1,12,50),('NGT','Night Shift','Ampere Row',24.3,58.5,1,12,75),('BIZ','Trade Plus','Ampere Row',31.2,72.0,0,36,200);
CREATE TABLE meter_info (mtr_id TEXT, acct_name TEXT, prop_typ TEXT, district TEXT, n_occ INTEGER, floor_m2 INTEGER, heat_src TEXT, has_pv TEXT, has_ev TEXT, trf_cd TEXT, inst_yr INTEGER);
INSERT INTO meter_info VALUES ('E101','Ada Whitlock','flat','Kingsmead',1,46,'electric','N','N','STD',2016),('E102','Boris Lanyon','detached','Overcombe',5,188,'heat pump','Y','Y','NGT',2019),
('E103','Carys Noble','terrace','Kingsmead',3,82,'gas','N','N','FX2',2018),('E104','Dinesh Farrow','semi','Pike End',4,104,'gas','Y','N','ECO',2019),('E105','Edith Sorrel','bungalow','Overcombe',2,77,'oil','N','N','STD',2013),
('E106','Felix Amadi','flat','Wharfside',2,58,'electric','N','N','STD',2020),('E107','Gwen Tarrant','detached','Pike End',4,163,'gas','Y','Y','NGT',2021),('E108','Hamid Roake','terrace','Kingsmead',6,95,'gas','N','N','FX2',2017),
('E109','Iris Delacourt','flat','Wharfside',1,39,'electric','N','N','ECO',2019),('E110','Jon Petrie','semi','Kingsmead',3,110,'heat pump','N','Y','NGT',2021),('E111','Kira Osgood','terrace','Overcombe',2,71,'gas','Y','N','STD',2015),
('E112','Leo Marchetti','flat','Kingsmead',2,63,'gas','N','N','FX2',2019),('E113','Mona Ekdahl','flat','Wharfside',3,68,'electric','N','N','STD',2022),('E114','Ned Callow','detached','Overcombe',4,205,'oil','N','Y','ECO',2023),('E115','Opal Renner','semi','Pike End',2,99,'gas','N','N','STD',2024);
CREATE TABLE mtr_reads_22_24 (mtr_id TEXT, read_dt TEXT, yr INTEGER, mo INTEGER, totKwh REAL, dayKwh REAL, nightKwh REAL, exportKwh REAL, peak_kw REAL, billAmt REAL, readTyp TEXT, outage_min INTEGER);
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i+1 FROM n WHERE i<35),
h AS (SELECT m.*,i,m.rowid*36+i j,date('2022-02-01','+'||i||' months','-1 day') t FROM n,meter_info m WHERE 2022+i/12>=m.inst_yr AND m.mtr_id<>'E115'),
g AS (SELECT *,round(40+floor_m2*1.4+n_occ*25+abs(i%12-6)*23+(j*j*37+j*11)%1009/10.0,1) k,(j*j*59+j*7)%1013 b FROM h)
INSERT INTO mtr_reads_22_24 SELECT mtr_id,t,2022+i/12,1+i%12,k,round(k-round(k*(0.2+b%25/100.0),1),1),round(k*(0.2+b%25/100.0),1),CASE WHEN has_pv='Y' THEN 190-abs(i%12-6)*28+b%300/10.0 ELSE 0 END,round(1.5+(j*179%547)/60.0,2),
 round((k*unit_rate_p+30*standing_chg_p)/100,2),CASE WHEN b%11<8 THEN 'smart' WHEN b%11<10 THEN 'estimated' ELSE 'manual' END,CASE WHEN b%9=0 THEN 5+j*53%557 ELSE 0 END FROM g JOIN tariff_tbl USING(trf_cd);
