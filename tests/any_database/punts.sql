-- An invented firm that hires out punts. No forest was grown on it.
CREATE TABLE staff (
    id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, job_title TEXT, hire_date DATE,
    manager_id INTEGER REFERENCES staff (id)
);
CREATE TABLE customer (
    id INTEGER PRIMARY KEY, name TEXT, contact_name TEXT, kind TEXT, joined_on DATE, rep_id INTEGER REFERENCES staff (id)
);
CREATE TABLE punt (id INTEGER PRIMARY KEY, name TEXT, make TEXT, daily_rate REAL, purchase_date DATE);
CREATE TABLE rental (
    id INTEGER PRIMARY KEY, punt_id INTEGER REFERENCES punt (id), customer_id INTEGER REFERENCES customer (id),
    rental_date DATE, return_by DATE, return_date DATE, fee REAL
);
INSERT INTO staff VALUES
    (1, 'Orla', 'Finch', 'Director', '2015-02-01', NULL), (2, 'Bram', 'Tully', 'Sales Representative', '2019-05-06', 1),
    (3, 'Ines', 'Marlow', 'Sales Representative', '2020-09-14', 1), (4, 'Kofi', 'Dunne', 'Boatman', '2021-03-22', 2);
INSERT INTO customer VALUES
    (1, 'Alder College', 'Maud Pell', 'school', '2021-04-01', 2), (2, 'Brook Hotel', 'Ivo Sand', 'hotel', '2023-02-11', 3),
    (3, 'Cedar Academy', 'Una Roe', 'school', '2023-06-30', 2), (4, 'Dove Inn', 'Tam Lisle', 'hotel', '2022-01-09', 3);
INSERT INTO punt VALUES
    (1, 'Kingcup', 'Salter', 30, '2018-03-01'), (2, 'Loosestrife', 'Salter', 45, '2020-04-15'),
    (3, 'Meadowsweet', 'Harbin', 38, '2022-05-20');
INSERT INTO rental VALUES
    (1, 1, 1, '2022-06-01', '2022-06-03', '2022-06-03', 60), (2, 1, 2, '2023-05-02', '2023-05-04', '2023-05-09', 60),
    (3, 1, 1, '2023-05-12', '2023-05-13', '2023-05-13', 30), (4, 2, 3, '2023-07-08', '2023-07-10', '2023-07-12', 90),
    (5, 2, 2, '2023-08-19', '2023-08-20', NULL, 45);
