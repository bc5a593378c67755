-- Quarterly waiting-list returns by hospital and specialty, with a provider lookup. All names are invented. Records end on 2025-12-31.
CREATE TABLE PROVIDER_LKP (ORG_CD TEXT, ORG_NM TEXT, RGN TEXT, ORG_TYP TEXT, N_BEDS INTEGER, STAFF_FTE INTEGER, HAS_ED TEXT, INSP_RATING TEXT, YR_OPENED INTEGER);
INSERT INTO PROVIDER_LKP VALUES ('RA1','Wexcombe Royal','North','Teaching',920,6100,'Y','Good',1911),('RB4','St Aldith','North','General',410,2350,'Y','Outstanding',1964),
('RC2','Fennimore General','East','General',535,2980,'Y','Inadequate',1978),('RD7','Lowmarket Infirmary','South','General',360,1870,'Y','Good',1889),
('RE3','Carrow Vale','West','Community',95,420,'N','Good',1996),('RF9','Queen Isaude','South','Teaching',1040,7450,'Y','Requires Improvement',1952),
('RG5','Thornlea Cottage','North','Community',48,190,'N','Outstanding',1931),('RH6','Saltby Park','East','Specialist',160,880,'N','Good',2008),('RJ8','Brightwater','North','Specialist',120,540,'N',NULL,2024);
CREATE TABLE WT_QTRLY_EXTRACT (ORG_CD TEXT, YR INTEGER, QTR TEXT, SPECIALTY TEXT, N_WAITING INTEGER, N_REFERRALS INTEGER, N_TREATED INTEGER, AVG_WAIT_DAYS REAL, MAX_WAIT_DAYS INTEGER, N_OVER_52WK INTEGER, CANC_OPS INTEGER, TARGET_MET TEXT);
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i+1 FROM n WHERE i<575),
h AS (SELECT i,i%8 o,i/8%6 s,i/48 q,(i*i*67+i*29)%1009 a,(i*i*91+i*17)%1013 b,(i*i*33+i*73)%1019 c,18+((i+5)*241%577)/4.0 w FROM n)
INSERT INTO WT_QTRLY_EXTRACT SELECT json_extract('["RA1","RB4","RC2","RD7","RE3","RF9","RG5","RH6"]','$['||o||']'),2023+q/4,'Q'||(1+q%4),
 json_extract('["Orthopaedics","Ophthalmology","Cardiology","Dermatology","Urology","Neurology"]','$['||s||']'),90+((i+3)*167%587)*4,60+a,40+b,w,CAST(w*3 AS INTEGER)+c%60,CASE WHEN CAST(w*3 AS INTEGER)+c%60>364 THEN 1+a%45 ELSE 0 END,c%29,CASE WHEN w<70 THEN 'Y' ELSE 'N' END
FROM h WHERE NOT (o=6 AND s IN(2,4,5)) AND NOT (o=4 AND s IN(2,5)) AND NOT (o=7 AND s>1);
