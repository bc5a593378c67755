-- The tables of the ATIS corpus, and those rows that need no generating. Places, airlines and aircraft
-- are real (as of the early 1990s, figures rounded); the fare rules are invented.

CREATE TABLE time_zone (time_zone_code TEXT PRIMARY KEY, time_zone_name TEXT, hours_from_gmt INTEGER);
INSERT INTO time_zone VALUES
    ('PST', 'PACIFIC STANDARD TIME', -8), ('MST', 'MOUNTAIN STANDARD TIME', -7),
    ('CST', 'CENTRAL STANDARD TIME', -6), ('EST', 'EASTERN STANDARD TIME', -5);

CREATE TABLE airline (airline_code TEXT PRIMARY KEY, airline_name TEXT, note TEXT DEFAULT '');
INSERT INTO airline (airline_code, airline_name) VALUES
    ('AA', 'AMERICAN AIRLINES'), ('AC', 'AIR CANADA'), ('AS', 'ALASKA AIRLINES'),
    ('CO', 'CONTINENTAL AIRLINES'), ('CP', 'CANADIAN AIRLINES INTERNATIONAL'), ('DL', 'DELTA AIR LINES'),
    ('EA', 'EASTERN AIR LINES'), ('FF', 'TOWER AIR'), ('HP', 'AMERICA WEST AIRLINES'),
    ('KW', 'CARNIVAL AIR LINES'), ('LH', 'LUFTHANSA'), ('ML', 'MIDWAY AIRLINES'),
    ('NW', 'NORTHWEST AIRLINES'), ('NX', 'NATIONAIR'), ('TW', 'TRANS WORLD AIRLINES'),
    ('UA', 'UNITED AIRLINES'), ('US', 'USAIR'), ('WN', 'SOUTHWEST AIRLINES'), ('YX', 'MIDWEST EXPRESS');

CREATE TABLE aircraft (
    aircraft_code TEXT PRIMARY KEY, aircraft_description TEXT, manufacturer TEXT, basic_type TEXT,
    engines INTEGER, propulsion TEXT, wide_body TEXT, wing_span INTEGER, length INTEGER, weight INTEGER,
    capacity INTEGER, pay_load INTEGER, cruising_speed INTEGER, range_miles INTEGER, pressurized TEXT
);
INSERT INTO aircraft VALUES
    ('100', 'FOKKER 100', 'FOKKER', '100', 2, 'JET', 'NO', 92, 117, 95000, 97, 24000, 470, 1500, 'YES'),
    ('320', 'AIRBUS A320', 'AIRBUS', '320', 2, 'JET', 'NO', 112, 123, 162000, 150, 40000, 515, 3000, 'YES'),
    ('72S', 'BOEING 727-200', 'BOEING', '727', 3, 'JET', 'NO', 108, 153, 185000, 148, 41000, 540, 2200, 'YES'),
    ('733', 'BOEING 737-300', 'BOEING', '737', 2, 'JET', 'NO', 95, 110, 138000, 128, 35000, 495, 2600, 'YES'),
    ('734', 'BOEING 737-400', 'BOEING', '737', 2, 'JET', 'NO', 95, 120, 150000, 146, 40000, 495, 2400, 'YES'),
    ('73S', 'BOEING 737-200', 'BOEING', '737', 2, 'JET', 'NO', 93, 100, 116000, 110, 33000, 485, 2000, 'YES'),
    ('747', 'BOEING 747', 'BOEING', '747', 4, 'JET', 'YES', 196, 232, 800000, 400, 150000, 560, 7000, 'YES'),
    ('757', 'BOEING 757', 'BOEING', '757', 2, 'JET', 'NO', 125, 155, 240000, 188, 56000, 530, 4400, 'YES'),
    ('767', 'BOEING 767', 'BOEING', '767', 2, 'JET', 'YES', 156, 159, 315000, 210, 73000, 530, 4500, 'YES'),
    ('D10', 'MCDONNELL DOUGLAS DC-10', 'MCDONNELL DOUGLAS', 'DC10', 3, 'JET', 'YES', 155, 182, 430000, 280, 95000, 545, 4000, 'YES'),
    ('D9S', 'MCDONNELL DOUGLAS DC-9-30', 'MCDONNELL DOUGLAS', 'DC9', 2, 'JET', 'NO', 93, 119, 108000, 100, 28000, 500, 1700, 'YES'),
    ('DH8', 'DE HAVILLAND DASH 8', 'DE HAVILLAND', 'DHC8', 2, 'TURBOPROP', 'NO', 85, 73, 34500, 37, 9000, 300, 900, 'YES'),
    ('F28', 'FOKKER F28 FELLOWSHIP', 'FOKKER', 'F28', 2, 'JET', 'NO', 82, 97, 73000, 68, 19000, 420, 1100, 'YES'),
    ('J31', 'BRITISH AEROSPACE JETSTREAM 31', 'BRITISH AEROSPACE', 'J31', 2, 'TURBOPROP', 'NO', 52, 47, 15300, 19, 4000, 265, 750, 'YES'),
    ('L10', 'LOCKHEED L-1011 TRISTAR', 'LOCKHEED', 'L1011', 3, 'JET', 'YES', 155, 178, 430000, 275, 84000, 550, 3400, 'YES'),
    ('M80', 'MCDONNELL DOUGLAS MD-80', 'MCDONNELL DOUGLAS', 'MD80', 2, 'JET', 'NO', 108, 148, 149000, 140, 42000, 505, 2300, 'YES'),
    ('SF3', 'SAAB 340', 'SAAB', '340', 2, 'TURBOPROP', 'NO', 70, 65, 28000, 34, 7500, 290, 850, 'YES');

CREATE TABLE equipment_sequence (aircraft_code_sequence TEXT PRIMARY KEY, aircraft_code TEXT);
INSERT INTO equipment_sequence SELECT aircraft_code, aircraft_code FROM aircraft;

CREATE TABLE fare_basis (
    fare_basis_code TEXT PRIMARY KEY, booking_class TEXT, class_type TEXT, premium TEXT, economy TEXT,
    discounted TEXT, night TEXT, season TEXT, basis_days TEXT
);
INSERT INTO fare_basis VALUES
    ('F', 'F', 'FIRST', 'YES', 'NO', 'NO', 'NO', '', 'DAILY'),
    ('FN', 'FN', 'FIRST', 'YES', 'NO', 'YES', 'YES', '', 'DAILY'),
    ('C', 'C', 'BUSINESS', 'NO', 'NO', 'NO', 'NO', '', 'DAILY'),
    ('J', 'J', 'BUSINESS', 'YES', 'NO', 'NO', 'NO', '', 'DAILY'),
    ('Y', 'Y', 'COACH', 'NO', 'NO', 'NO', 'NO', '', 'DAILY'),
    ('YN', 'YN', 'COACH', 'NO', 'NO', 'YES', 'YES', '', 'DAILY'),
    ('B', 'B', 'COACH', 'NO', 'YES', 'YES', 'NO', '', 'DAILY'),
    ('BH', 'B', 'COACH', 'NO', 'YES', 'YES', 'NO', 'HIGH', 'DAILY'),
    ('M', 'M', 'COACH', 'NO', 'YES', 'YES', 'NO', '', 'DAILY'),
    ('H', 'H', 'COACH', 'NO', 'YES', 'YES', 'NO', '', 'DAILY'),
    ('Q', 'Q', 'COACH', 'NO', 'YES', 'YES', 'NO', '', 'DAILY'),
    ('QO', 'Q', 'COACH', 'NO', 'YES', 'YES', 'NO', '', 'TU WE TH'),
    ('QW', 'Q', 'COACH', 'NO', 'YES', 'YES', 'NO', '', 'SA SU'),
    ('QX', 'Q', 'COACH', 'NO', 'YES', 'YES', 'NO', '', 'NOT SA SU'),
    ('K', 'K', 'THRIFT', 'NO', 'YES', 'YES', 'NO', '', 'DAILY');

CREATE TABLE class_of_service (booking_class TEXT PRIMARY KEY, rank INTEGER, class_description TEXT);
INSERT INTO class_of_service
    SELECT booking_class, row_number() OVER (ORDER BY min(rowid)), class_type || ' CLASS'
    FROM fare_basis GROUP BY booking_class;

CREATE TABLE compartment_class (compartment TEXT, class_type TEXT);
INSERT INTO compartment_class SELECT DISTINCT replace(class_type, 'THRIFT', 'COACH'), class_type FROM fare_basis;

CREATE TABLE restriction (
    restriction_code TEXT PRIMARY KEY, advance_purchase INTEGER, stopovers TEXT, saturday_stay_required TEXT,
    minimum_stay INTEGER, maximum_stay INTEGER, application TEXT, no_discounts TEXT
);
INSERT INTO restriction VALUES
    ('AP/55', 3, 'YES', 'NO', 0, 90, 'DISCOUNTED FARES', 'NO'),
    ('AP/57', 7, 'NO', 'YES', 2, 60, 'DISCOUNTED FARES', 'NO'),
    ('AP/58', 14, 'NO', 'NO', 3, 45, 'DISCOUNTED FARES', 'NO'),
    ('AP/68', 21, 'NO', 'YES', 3, 30, 'ROUND TRIPS', 'YES'),
    ('AP/80', 30, 'NO', 'YES', 7, 21, 'ROUND TRIPS', 'YES'),
    ('VU/1', 0, 'YES', 'NO', 0, 60, 'VISITORS FROM ABROAD', 'YES');

CREATE TABLE food_service (meal_code TEXT, meal_number INTEGER, compartment TEXT, meal_description TEXT);
INSERT INTO food_service VALUES
    ('B', 1, 'COACH', 'BREAKFAST'), ('L', 1, 'COACH', 'LUNCH'), ('D', 1, 'COACH', 'DINNER'),
    ('S', 1, 'COACH', 'SNACK'), ('S/', 1, 'FIRST', 'SNACK'),
    ('BB', 1, 'COACH', 'BREAKFAST'), ('BB', 2, 'COACH', 'BREAKFAST'),
    ('LS', 1, 'COACH', 'LUNCH'), ('LS', 2, 'COACH', 'SNACK'),
    ('D/S', 1, 'FIRST', 'DINNER'), ('D/S', 1, 'COACH', 'SNACK'),
    ('SD/D', 1, 'FIRST', 'SNACK'), ('SD/D', 2, 'FIRST', 'DINNER'), ('SD/D', 1, 'COACH', 'DINNER');

CREATE TABLE code_description (code TEXT PRIMARY KEY, description TEXT);
INSERT INTO code_description VALUES ('AP', 'ADVANCE PURCHASE'), ('VU', 'VISIT USA'), ('SA', 'SATURDAY');

CREATE TABLE time_interval (period TEXT, begin_time INTEGER, end_time INTEGER);
INSERT INTO time_interval VALUES ('morning', 0, 1200), ('afternoon', 1200, 1800), ('evening', 1800, 2200);

CREATE TABLE dual_carrier (
    main_airline TEXT, low_flight_number INTEGER, high_flight_number INTEGER, dual_airline TEXT,
    service_name TEXT
);

CREATE TABLE state (state_code TEXT PRIMARY KEY, state_name TEXT, country_name TEXT);
CREATE TABLE city (
    city_code TEXT PRIMARY KEY, city_name TEXT, state_code TEXT, country_name TEXT, time_zone_code TEXT
);
CREATE TABLE airport (
    airport_code TEXT PRIMARY KEY, airport_name TEXT, airport_location TEXT, state_code TEXT,
    country_name TEXT, time_zone_code TEXT, minimum_connect_time INTEGER
);
CREATE TABLE airport_service (
    city_code TEXT, airport_code TEXT, miles_distant INTEGER, direction TEXT, minutes_distant INTEGER
);
CREATE TABLE ground_service (city_code TEXT, airport_code TEXT, transport_type TEXT, ground_fare INTEGER);
CREATE TABLE days (days_code TEXT, day_name TEXT);
CREATE TABLE month (month_number INTEGER PRIMARY KEY, month_name TEXT);
CREATE TABLE date_day (month_number INTEGER, day_number INTEGER, year INTEGER, day_name TEXT);
CREATE TABLE flight (
    flight_id INTEGER PRIMARY KEY, airline_code TEXT, flight_number INTEGER, airline_flight TEXT,
    from_airport TEXT, to_airport TEXT, departure_time INTEGER, arrival_time INTEGER, time_elapsed INTEGER,
    flight_days TEXT, stops INTEGER, connections INTEGER, aircraft_code_sequence TEXT, meal_code TEXT,
    dual_carrier TEXT
);
CREATE INDEX flight_route ON flight (from_airport, to_airport);
CREATE TABLE flight_stop (
    flight_id INTEGER, stop_number INTEGER, stop_days TEXT, stop_airport TEXT, arrival_time INTEGER,
    arrival_airline TEXT, arrival_flight_number INTEGER, departure_time INTEGER, departure_airline TEXT,
    departure_flight_number INTEGER, stop_time INTEGER, PRIMARY KEY (flight_id, stop_number)
) WITHOUT ROWID;
CREATE VIEW flight_leg AS SELECT flight_id, 1 AS leg_number, flight_id AS leg_flight FROM flight;
CREATE TABLE fare (
    fare_id INTEGER PRIMARY KEY, from_airport TEXT, to_airport TEXT, fare_basis_code TEXT, fare_airline TEXT,
    restriction_code TEXT, one_direction_cost INTEGER, round_trip_cost INTEGER, round_trip_required TEXT
);
CREATE TABLE flight_fare (flight_id INTEGER, fare_id INTEGER, PRIMARY KEY (flight_id, fare_id)) WITHOUT ROWID;
