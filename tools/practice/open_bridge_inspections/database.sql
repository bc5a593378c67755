-- A regional roads department's bridge inventory and inspection export. All names are invented. Records end on 2025-10-31.
CREATE TABLE BRIDGE_INV_2025 (STRUCT_NO TEXT, BR_NAME TEXT, CNTY TEXT, OWNER_AGCY TEXT, FEAT_CROSSED TEXT, MAIN_MATL TEXT, DESIGN_TYP TEXT, YR_BUILT INTEGER, YR_RECON INTEGER, LEN_M REAL, DECK_WID_M REAL, N_SPANS INTEGER, N_LANES INTEGER, AVG_DAILY_TRAF INTEGER, TRUCK_PCT INTEGER, TOLL_YN TEXT, LAT REAL, LON REAL);
CREATE TABLE INSP_EXPORT (INSP_NO INTEGER, STRUCT_NO TEXT, INSP_DT TEXT, INSP_TYP TEXT, INSPECTOR TEXT, DECK_RTG INTEGER, OVERALL_COND TEXT, MAIN_DEFECT TEXT, N_DEFECTS INTEGER, EST_REPAIR_USD INTEGER);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<180),
h AS (SELECT i,(i*i*37+i*11)%1009 a,(i*i*53+i*29)%1013 b,(i*i*71+i*5)%1019 c,(i*i*89+i*43)%1021 d,(i*i*101+i*17)%1031 e FROM n)
INSERT INTO BRIDGE_INV_2025 SELECT 'B'||(4000+i),
 json_extract('["Harlow","Tanner","Quill","Ashby","Corbin","Dunmore","Elkhorn","Fenwick","Garnet","Hollis","Ivers","Juniper","Kessler","Larkin","Marrow"]','$['||(i%15)||']')||' '||json_extract('["Mill","Ford","Gap","Hollow","Road","Falls","Bend","Point","Lane","Ridge","Farm","Lock"]','$['||((i-1)/15)||']')||' Bridge',
 json_extract('["Brannock","Teller","Oswin","Pike Hollow","Vandry","Calloway"]','$['||min(a%6,b%7)||']'),
 CASE WHEN c%10<5 THEN 'State' WHEN c%10<8 THEN 'County' WHEN c%10=8 THEN 'City' ELSE 'Private' END,
 json_extract('["Sable River","Otter Creek","Railroad","Highway 12","Wend Canal"]','$['||min(d%5,e%6)||']'),
 CASE WHEN b%11<5 THEN 'Concrete' WHEN b%11<8 THEN 'Steel' WHEN b%11<10 THEN 'Timber' ELSE 'Masonry' END,
 json_extract('["Girder","Slab","Truss","Arch","Suspension"]','$['||min(e%5,c%7)||']'),
 CASE WHEN i=77 THEN 1887 WHEN i=31 THEN 2021 ELSE 1915+a%50+d%51 END, CASE WHEN e%4=0 THEN 2015+b%8 END,
 8+(i*173%419)*0.9, 5+(i*67%191)/10.0, 1+min(a%9,c%8), 1+min(b%6,d%5), 120+(i*97%211)*(i*97%211), 1+e%27, CASE WHEN a%13=0 THEN 'Y' ELSE 'N' END, 41+(i*59%181)/200.0, -88-d/1000.0 FROM h;
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<470),
h AS (SELECT i,(i*i*41+i*13)%1009 a,(i*i*59+i*31)%1013 b,(i*i*73+i*7)%1019 c,(i*i*97+i*47)%1021 d FROM n)
INSERT INTO INSP_EXPORT SELECT 70000+i,'B'||(4001+a%171),date('2025-10-31','-'||((i-1)*389%1063)||' days'),
 CASE WHEN b%10<6 THEN 'Routine' WHEN b%10<8 THEN 'In-Depth' WHEN b%10=8 THEN 'Underwater' ELSE 'Damage' END,
 json_extract('["Nora Velk","Amos Trent","Priya Dallow","Hugh Okoro","Lena Marsk"]','$['||min(c%5,d%7)||']'),
 9-min(d%8,b%9), CASE WHEN min(d%8,b%9)<3 THEN 'Good' WHEN min(d%8,b%9)<5 THEN 'Fair' ELSE 'Poor' END,
 CASE WHEN c%6>0 THEN json_extract('["Cracking","Corrosion","Spalling","Scour","Joint leak"]','$['||min(a%5,c%7)||']') END,
 CASE WHEN c%6=0 THEN 0 ELSE 1+d%12 END, CASE WHEN c%6>0 THEN 1500+(i*211%601)*340 END FROM h;
