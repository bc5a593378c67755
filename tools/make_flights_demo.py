"""Write the flights domain's demo database: real places, airlines and aircraft, with invented flights.

    python tools/make_flights_demo.py [OUTPUT.sqlite]

The rows are the same on every run. Flights repeat weekly, so any date has some.
"""

import calendar
import csv
import datetime as dt
import itertools
import math
import random
import sqlite3
import sys
from pathlib import Path

FACTS = Path(__file__).parent / "flights_demo"
OUTPUT = Path(__file__).parents[1] / "askaloud/domains/flights/demo.sqlite"
WEEKDAYS = [name.upper() for name in calendar.day_name]
SCHEDULES = ["DAILY"] * 9 + ["NOT SA", "NOT SU", "NOT SA SU"]
RARE_SCHEDULES = ["SA SU", "TU WE TH", *(day[:2] for day in WEEKDAYS)]
MAJORS = ["AA", "UA", "DL", "US", "CO", "NW", "TW"]
CANADA = {"PQ", "ON"}
DISCOUNTS = ["B", "BH", "M", "H", "Q", "QO", "QW", "QX", "K"]
# A fare as a multiple of the route's full coach fare; discounts are drawn at random.
PRICE_FACTORS = {"F": 2.1, "FN": 1.7, "J": 1.6, "C": 1.4, "Y": 1.0, "YN": 0.8}
MEALS = [
    (9, ["B", "B", "BB"]),
    (11, ["S", "S/"]),
    (14, ["L", "L", "LS"]),
    (16, ["S"]),
    (20, ["D", "D/S", "SD/D"]),
]
GROUND_FARES = {
    "TAXI": 2.0,
    "LIMOUSINE": 3.5,
    "RENTAL CAR": 2.5,
    "RAPID TRANSIT": 0.2,
    "AIR TAXI OPERATION": 9,
}


def miles(a, b):
    north = float(a["latitude"]) - float(b["latitude"])
    east = (float(a["longitude"]) - float(b["longitude"])) * math.cos(math.radians(38))
    return round(69 * math.hypot(north, east))


def hhmm(minutes):
    return minutes // 60 % 24 * 100 + minutes % 60


class Demo:
    def __init__(self, database):
        self.database = database
        self.random = random.Random(1991)
        with (FACTS / "airports.tsv").open() as file:
            self.airports = list(csv.DictReader(file, delimiter="\t"))
        self.hubs = [airport for airport in self.airports if airport["hub"] == "1"]
        self.offsets = dict(database.execute("SELECT time_zone_code, 60 * hours_from_gmt FROM time_zone"))
        self.ranges = dict(database.execute("SELECT aircraft_code, range_miles FROM aircraft"))
        self.airlines = [code for (code,) in database.execute("SELECT airline_code FROM airline")]
        self.restrictions = [code for (code,) in database.execute("SELECT restriction_code FROM restriction")]
        self.numbers = {code: iter(self.random.sample(range(10, 3000), 2000)) for code in self.airlines}

    def add(self, table, *values):
        marks = ", ".join("?" * len(values))
        return self.database.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", values).lastrowid

    def add_calendar(self):
        for code in dict.fromkeys(SCHEDULES + RARE_SCHEDULES):
            for day in WEEKDAYS:
                if code == "DAILY" or (day[:2] in code.split()) != code.startswith("NOT"):
                    self.add("days", code, day)
        for month in range(1, 13):
            self.add("month", month, calendar.month_name[month].upper())
        # Only example SQL in the corpus's style looks dates up here, and it is set in these years.
        for ordinal in range(dt.date(1990, 12, 1).toordinal(), dt.date(1995, 1, 1).toordinal()):
            date = dt.date.fromordinal(ordinal)
            self.add("date_day", date.month, date.day, date.year, WEEKDAYS[date.weekday()])

    def add_places(self):
        city_codes = {}
        for airport in self.airports:
            code, zone = airport["code"], airport["zone"]
            state, state_name = airport["state"].split(" ", 1)
            country = "CANADA" if state in CANADA else "USA"
            served = [city.rsplit(" ", 2) for city in airport["serves"].split(";")]
            location, connect_time = f"{served[0][0]}, {state_name}", self.random.choice([30, 40, 45, 60])
            self.add("state", state, state_name, country)
            self.add("airport", code, airport["name"], location, state, country, zone, connect_time)
            for city, distance, direction in served:
                city_code = city_codes.setdefault(city, city[0] + code)
                if list(city_codes.values()).count(city_code) > 1:
                    city_code = city_codes[city] = city[-1] + code
                self.add("city", city_code, city, state, country, zone)
                self.add("airport_service", city_code, code, int(distance), direction, 10 + 2 * int(distance))
                for kind in list(GROUND_FARES)[: 5 if airport in self.hubs else self.random.randint(2, 4)]:
                    self.add(
                        "ground_service",
                        city_code,
                        code,
                        kind,
                        round((8 + int(distance)) * GROUND_FARES[kind]),
                    )

    def add_route(self, origin, destination):
        """Between hubs, a day's schedule by three airlines. Elsewhere, a flight or two."""
        hubs = (origin in self.hubs) + (destination in self.hubs)
        airlines = (
            self.random.sample(MAJORS, 3) if hubs == 2 else [self.random.choice(MAJORS * 2 + self.airlines)]
        )
        fares = {airline: self.add_fares(origin, destination, airline, hubs) for airline in airlines}
        count = (1, 2, 14)[hubs]
        for place in range(count):
            departure = 360 + 5 * int((place + self.random.random()) * 204 / count)
            airline = airlines[place % len(airlines)]
            flight = self.add_flight(origin, destination, airline, departure, hubs)
            for fare in fares[airline]:
                self.add("flight_fare", flight, fare)

    def add_fares(self, origin, destination, airline, hubs):
        full = (90 + 0.2 * miles(origin, destination)) * self.random.uniform(0.85, 1.15)
        codes = [self.random.choice(DISCOUNTS), self.random.choice(["Y", "Y", "Y", "YN"])]
        codes += [self.random.choice(["F", "F", "FN"]), self.random.choice(["C", "J"])][:hubs]
        fares = []
        for code in codes:
            cost = round(full * PRICE_FACTORS.get(code, self.random.uniform(0.4, 0.75)))
            restriction = self.random.choice(self.restrictions) if code in DISCOUNTS else None
            required = "YES" if restriction in ("AP/68", "AP/80") else "NO"
            route = origin["code"], destination["code"]
            fares.append(
                self.add("fare", None, *route, code, airline, restriction, cost, round(1.85 * cost), required)
            )
        return fares

    def add_flight(self, origin, destination, airline, departure, hubs):
        distance = miles(origin, destination)
        on_the_way = [
            hub
            for hub in self.hubs
            if min(legs := (miles(origin, hub), miles(hub, destination))) > 150
            and sum(legs) < 1.25 * distance
        ]
        stop = self.random.choice(on_the_way) if on_the_way and self.random.random() < 0.3 else None
        number = next(self.numbers[airline])
        days = self.random.choice(SCHEDULES) if hubs == 2 else "DAILY"

        def clock(airport, elapsed):
            return hhmm(departure + elapsed + self.offsets[airport["zone"]] - self.offsets[origin["zone"]])

        def flying(a, b):
            return 5 * round((30 + miles(a, b) / 8.3) / 5)

        wait = self.random.choice([35, 45, 60])
        elapsed = (
            flying(origin, stop) + wait + flying(stop, destination) if stop else flying(origin, destination)
        )
        aircraft = self.random.choice(
            [code for code, reach in self.ranges.items() if distance < reach < 9 * distance + 1000]
        )
        meals = next((codes for hour, codes in MEALS if departure < 60 * hour and elapsed > 75), [None])
        flight = self.add(
            "flight",
            *(None, airline, number, f"{airline}{number}", origin["code"], destination["code"]),
            *(hhmm(departure), clock(destination, elapsed), elapsed, days),
            *(int(bool(stop)), int(bool(stop) and wait == 60), aircraft, self.random.choice(meals), "NO"),
        )
        if stop:
            landing = flying(origin, stop)
            arrival, onward = (
                (clock(stop, landing), airline, number),
                (clock(stop, landing + wait), airline, number),
            )
            self.add("flight_stop", flight, 1, days, stop["code"], *arrival, *onward, wait)
        return flight


def main(path):
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA page_size = 1024")
    database.executescript((FACTS / "schema.sql").read_text())
    demo = Demo(database)
    demo.add_calendar()
    demo.add_places()
    for origin, destination in itertools.permutations(demo.airports, 2):
        if miles(origin, destination) > 80:
            demo.add_route(origin, destination)
    database.commit()
    database.execute("ANALYZE")
    path.unlink(missing_ok=True)
    database.execute("VACUUM INTO ?", [str(path)])


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else OUTPUT)
