"""Invented databases: a shop with declared foreign keys, a laboratory with none, cinemas and a vets' clinic.

python benchmarks/own_database/databases.py FOLDER
"""

import datetime as dt
import itertools
import random
import sqlite3
import sys
from pathlib import Path

FIRST = ["Alice", "Bruno", "Clara", "David", "Elena", "Frank", "Grace", "Hugo", "Irene", "Jonas"]
LAST = ["Moreno", "O'Brien", "Tanaka", "Fischer", "Novak", "Dubois"]
PEOPLE = [f"{first} {last}" for last in LAST for first in FIRST]
CITIES = {
    "Berlin": "Germany",
    "Hamburg": "Germany",
    "Paris": "France",
    "Lyon": "France",
    "Madrid": "Spain",
    "Dublin": "Ireland",
    "Zürich": "Switzerland",
    "Rome": "Italy",
}
GOODS = {
    "Kitchen": ["Kettle", "Toaster", "Frying Pan", "Chef Knife", "Blender", "Teapot"],
    "Garden": ["Watering Can", "Spade", "Lawn Mower", "Bird Feeder", "Hose"],
    "Electronics": ["Headphones", "Keyboard", "Monitor", "Webcam", "Speaker", "Router"],
    "Furniture": ["Desk Lamp", "Armchair", "Bookshelf", "Stool", "Standing Desk"],
    "Toys": ["Puzzle", "Kite", "Teddy Bear", "Train Set"],
}
SUPPLIERS = {"Acme": "Ireland", "Northwind": "Germany", "Globex": "France", "Blue Harbor": "Spain"}
SITES = {
    "Eagle Ridge": "Highlands",
    "Mirror Lake": "Highlands",
    "Black Creek": "Lowlands",
    "Willow Marsh": "Lowlands",
    "Pelican Bay": "Coast",
    "Red Canyon": "Desert",
}
PROJECTS = [
    "Aurora",
    "Beacon",
    "Cascade",
    "Driftwood",
    "Ember",
    "Falcon",
    "Glacier",
    "Horizon",
    "Juniper",
    "Keystone",
    "Lantern",
    "Meridian",
]
INSTRUMENTS = [
    "Microscope",
    "Centrifuge",
    "Spectrometer",
    "Autoclave",
    "Incubator",
    "Seismometer",
    "Balance",
    "Freezer",
    "Laser",
]


def make_shop(path):
    draw = random.Random(5)
    database = sqlite3.connect(path)
    database.executescript("""
        CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, email TEXT, city TEXT, country TEXT,
            signup_date DATE, is_member BOOLEAN, password_hash TEXT);
        CREATE TABLE categories (id INTEGER PRIMARY KEY, name TEXT);
        CREATE TABLE suppliers (id INTEGER PRIMARY KEY, name TEXT, country TEXT);
        CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, category_id INTEGER REFERENCES categories,
            supplier_id INTEGER REFERENCES suppliers, price NUMERIC, stock INTEGER, discontinued BOOLEAN);
        CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers,
            order_date DATE, status TEXT, payment_method TEXT, total NUMERIC);
        CREATE TABLE order_items (id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders,
            product_id INTEGER REFERENCES products, quantity INTEGER);
    """)
    for name in PEOPLE:
        city = draw.choice(list(CITIES))
        email = name.lower().replace(" ", ".").replace("'", "") + "@example.com"
        secret = f"{draw.getrandbits(128):032x}"
        _add(
            database,
            "customers",
            name,
            email,
            city,
            CITIES[city],
            _day(draw, 2021, 4),
            draw.random() < 0.4,
            secret,
        )
    for name, country in SUPPLIERS.items():
        _add(database, "suppliers", name, country)
    prices = {}
    for category, names in GOODS.items():
        category_id = _add(database, "categories", category)
        for name in names:
            price, stock = round(5 + 300 * draw.random() ** 2, 2), draw.randrange(200)
            details = category_id, draw.randint(1, 4), price, stock, draw.random() < 0.2
            prices[_add(database, "products", name, *details)] = price
    for _ in range(300):
        items = {
            product: draw.randint(1, 5) for product in draw.sample(list(prices)[:-2], draw.randint(1, 3))
        }
        status = draw.choice(["delivered", "delivered", "shipped", "pending", "cancelled"])
        payment = draw.choice(["credit card", "paypal", "bank transfer"])
        total = round(sum(prices[product] * quantity for product, quantity in items.items()), 2)
        customer = int(draw.triangular(1, 56, 1))
        order = _add(database, "orders", customer, _day(draw, 2023, 2.45), status, payment, total)
        for product, quantity in items.items():
            _add(database, "order_items", order, product, quantity)
    database.commit()
    database.close()


def make_lab(path):
    draw = random.Random(2)
    database = sqlite3.connect(path)
    database.executescript("""
        CREATE TABLE Researcher (ResearcherId INTEGER PRIMARY KEY, FullName TEXT, Department TEXT,
            Salary INTEGER, HireDate TEXT, ApiToken TEXT);
        CREATE TABLE Project (ProjectId INTEGER PRIMARY KEY, Title TEXT, ResearcherId INTEGER, Budget INTEGER,
            Status TEXT, StartDate TEXT);
        CREATE TABLE Site (SiteId INTEGER PRIMARY KEY, SiteName TEXT, Region TEXT, Altitude INTEGER);
        CREATE TABLE Sample (SampleId INTEGER PRIMARY KEY, ProjectId INTEGER, SiteId INTEGER, Material TEXT,
            WeightGrams REAL, Temperature REAL, CollectedAt TIMESTAMP, Contaminated INTEGER);
        CREATE TABLE Instrument (InstrumentId INTEGER PRIMARY KEY, Name TEXT, Manufacturer TEXT, Cost INTEGER,
            PurchaseYear INTEGER, SiteId INTEGER);
    """)
    for name in PEOPLE[::3]:
        department = draw.choice(["Biology", "Chemistry", "Geology", "Physics"])
        token = f"{draw.getrandbits(96):024x}"
        _add(
            database,
            "Researcher",
            name,
            department,
            draw.randrange(40_000, 110_000, 50),
            _day(draw, 2015, 10),
            token,
        )
    for title in PROJECTS:
        status = draw.choice(["active", "completed", "paused"])
        budget = draw.randrange(20_000, 500_000, 500)
        _add(database, "Project", title, int(draw.triangular(1, 12, 1)), budget, status, _day(draw, 2021, 4))
    for name, region in SITES.items():
        _add(database, "Site", name, region, draw.randrange(2500))
    for _ in range(400):
        material = draw.choice(["soil", "soil", "water", "rock", "ice", "sediment"])
        moment = f"{_day(draw, 2023, 2.45)} {draw.randint(6, 19):02}:{draw.randrange(60):02}:00"
        measures = round(draw.uniform(1, 900), 2), round(draw.uniform(-12, 35), 2)
        _add(
            database,
            "Sample",
            draw.randint(1, 11),
            draw.randint(1, 6),
            material,
            *measures,
            moment,
            draw.random() < 0.15,
        )
    for name in INSTRUMENTS:
        maker = draw.choice(["Zeiss", "Bruker", "Olympus"])
        _add(
            database,
            "Instrument",
            name,
            maker,
            draw.randrange(900, 90_000),
            draw.randint(2016, 2023),
            draw.randint(1, 6),
        )
    database.commit()
    database.close()


def make_cinema(path):
    """Harder: names in two columns, a table that refers to itself, a many-to-many join, NULLs, Y and N."""
    draw = random.Random(3)
    database = sqlite3.connect(path)
    database.executescript("""
        CREATE TABLE director (director_id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT,
            nationality TEXT, birth_date DATE, mentor_id INTEGER REFERENCES director);
        CREATE TABLE film (film_id INTEGER PRIMARY KEY, title TEXT, director_id INTEGER REFERENCES director,
            release_year INTEGER, runtime_minutes INTEGER, rating REAL, language TEXT, subtitled TEXT);
        CREATE TABLE genre (genre_id INTEGER PRIMARY KEY, genre_name TEXT);
        CREATE TABLE film_genre (film_id INTEGER REFERENCES film, genre_id INTEGER REFERENCES genre,
            PRIMARY KEY (film_id, genre_id));
        CREATE TABLE theater (theater_id INTEGER PRIMARY KEY, name TEXT, town TEXT, seats INTEGER);
        CREATE TABLE screening (screening_id INTEGER PRIMARY KEY, film_id INTEGER REFERENCES film,
            theater_id INTEGER REFERENCES theater, shown_on DATE, ticket_price REAL, tickets_sold INTEGER);
    """)
    for place, name in enumerate(PEOPLE[::7]):
        nationality, mentor = (
            draw.choice(["Irish", "Danish", "Chilean"]),
            draw.randint(1, 2) if place > 1 else None,
        )
        _add(database, "director", *name.split(), nationality, _day(draw, 1940, 50), mentor)
    genres = [_add(database, "genre", name) for name in ("Comedy", "Drama", "Horror", "Western", "Thriller")]
    for first, second in itertools.product(
        ("Silent", "Crimson", "Broken", "Distant", "Frozen"), PROJECTS[:6]
    ):
        rating = round(draw.uniform(3, 9.5), 2) if draw.random() < 0.9 else None
        details = (
            draw.randint(1985, 2024),
            draw.randint(75, 190),
            rating,
            draw.choice(["English", "Spanish", "Korean"]),
        )
        film = _add(database, "film", f"{first} {second}", draw.randint(1, 8), *details, draw.choice("YN"))
        database.executemany(
            "INSERT INTO film_genre VALUES (?, ?)", [(film, g) for g in draw.sample(genres, 2)]
        )
    for name in ("Odeon", "Rialto", "Palace", "Lumière", "Roxy"):
        _add(database, "theater", name, draw.choice(["Dublin", "Lyon", "Madrid"]), draw.randint(60, 600))
    for _ in range(300):
        sales = round(draw.uniform(5, 18), 2), draw.randint(3, 400)
        _add(database, "screening", draw.randint(1, 28), draw.randint(1, 5), _day(draw, 2024, 1.45), *sales)
    database.commit()
    database.close()


def make_clinic(path):
    draw = random.Random(4)
    database = sqlite3.connect(path)
    database.executescript("""
        CREATE TABLE owners (owner_id INTEGER PRIMARY KEY, owner_name TEXT, district TEXT, phone TEXT);
        CREATE TABLE pets (pet_id INTEGER PRIMARY KEY, pet_name TEXT, species TEXT, age INTEGER,
            weight_kg REAL, vaccinated BOOLEAN, owner_id INTEGER REFERENCES owners);
        CREATE TABLE vets (vet_id INTEGER PRIMARY KEY, vet_name TEXT, specialty TEXT,
            years_experience INTEGER);
        CREATE TABLE visits (visit_id INTEGER PRIMARY KEY, pet_id INTEGER REFERENCES pets,
            vet_id INTEGER REFERENCES vets, visit_date DATE, reason TEXT, fee NUMERIC);
    """)
    for name in PEOPLE[:20]:
        district = draw.choice(["Riverside", "Old Town", "Hillcrest"])
        _add(database, "owners", name, district, f"555-{draw.randrange(100, 200):04}")
    for name in PROJECTS + INSTRUMENTS + list(SUPPLIERS):
        species, weight = (
            draw.choice(["dog", "dog", "cat", "rabbit", "parrot"]),
            round(draw.uniform(0.4, 45), 2),
        )
        _add(
            database,
            "pets",
            name,
            species,
            draw.randint(1, 16),
            weight,
            draw.random() < 0.7,
            draw.randint(1, 16),
        )
    for name, years in zip(PEOPLE[-5:], (3, 21, 12, 8, 17), strict=True):
        _add(database, "vets", name, draw.choice(["surgery", "dentistry", "dermatology"]), years)
    for _ in range(250):
        reason, fee = (
            draw.choice(["checkup", "injury", "allergy", "infection"]),
            round(draw.uniform(20, 400), 2),
        )
        _add(database, "visits", draw.randint(1, 22), draw.randint(1, 5), _day(draw, 2024, 1.45), reason, fee)
    database.commit()
    database.close()


def _add(database, table, *values):
    return database.execute(f"INSERT INTO {table} VALUES (NULL{', ?' * len(values)})", values).lastrowid


def _day(draw, year, years):
    return str(dt.date(year, 1, 1) + dt.timedelta(days=draw.randrange(int(365 * years))))


MAKERS = {"shop": make_shop, "lab": make_lab, "cinema": make_cinema, "clinic": make_clinic}

if __name__ == "__main__":
    for name, make in MAKERS.items():
        make(Path(sys.argv[1], f"{name}.sqlite"))
