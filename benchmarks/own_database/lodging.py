"""An invented database with generated questions, for `init --examples`.

Its examples have habits that no schema shows: "good" and "cheap" are thresholds, and a place is given by its
door number and name. Each phrasing is either for training or for testing, never both.
"""

import itertools
import random
import sqlite3

TOWNS = {
    "aberlow": ("kerrin", "north coast"),
    "castle bay": ("kerrin", "north coast"),
    "dunmore": ("athol", "north coast"),
    "elmstead": ("athol", "lake district"),
    "fairhaven": ("marlow", "lake district"),
    "glen ross": ("marlow", "south downs"),
    "kerrin": ("kerrin", "north coast"),
    "milford": ("teller", "south downs"),
}
STYLES = ["boutique", "family", "budget", "spa", "historic", "rustic"]
STREETS = ["high street", "mill lane", "harbour road", "station road", "park avenue", "milford road"]
NAMES = [
    f"{a} {b}"
    for a, b in itertools.product(("royal", "golden", "old", "blue"), ("oak", "anchor", "swan", "crown"))
]

JOINED = "FROM HOTEL h, ADDRESS a, AREA r WHERE h.ID = a.HOTEL_ID AND h.TOWN_NAME = r.TOWN_NAME"
PLACES = {
    "in {town}": "a.TOWN_NAME = '{town}'",
    "in the {region}": "r.REGION = '{region}'",
    "in {county} county": "r.COUNTY = '{county}'",
    "on {street} in {town}": "a.STREET_NAME = '{street}' AND a.TOWN_NAME = '{town}'",
}
KINDS = {
    "": "",
    "{style}": "h.STYLE = '{style}'",
    "good": "h.RATING > 3.5",
    "good {style}": "h.RATING > 3.5 AND h.STYLE = '{style}'",
    "cheap": "h.RATE < 80",
}
REQUESTS = {
    "list": [
        "give me some {kind} hotels {place}",
        "where is a {kind} hotel {place}",
        "what are some {kind} places to stay {place}",
        "where can i stay at a {kind} place {place}",
        "show me a {kind} hotel {place}",
        "where can we find {kind} hotels {place}",
        "i need a {kind} place {place} to sleep",
        "which {kind} hotels are {place}",
    ],
    "count": [
        "how many {kind} hotels are there {place}",
        "how many {kind} places to stay are {place}",
        "what is the number of {kind} hotels {place}",
    ],
    "best": [
        "what is the best {kind} hotel {place}",
        "give me the best {kind} place to stay {place}",
        "where is the best {kind} hotel {place}",
    ],
    "name": [
        "where is the {name} {place}",
        "where can i find the {name} {place}",
        "give me a {name} {place}",
    ],
    "name count": ["how many {name} are there {place}", "how many {name} hotels are {place}"],
}


def make_lodging(path):
    draw = random.Random(4)
    database = sqlite3.connect(path)
    database.executescript("""
        CREATE TABLE HOTEL (ID INTEGER, NAME TEXT, STYLE TEXT, TOWN_NAME TEXT, RATING REAL, RATE INTEGER);
        CREATE TABLE ADDRESS (HOTEL_ID INTEGER, DOOR_NUMBER INTEGER, STREET_NAME TEXT, TOWN_NAME TEXT);
        CREATE TABLE AREA (TOWN_NAME TEXT, COUNTY TEXT, REGION TEXT);
    """)
    database.executemany("INSERT INTO AREA VALUES (?, ?, ?)", [(town, *area) for town, area in TOWNS.items()])
    for number in range(1500):
        town, rating, rate = draw.choice(list(TOWNS)), round(draw.uniform(1, 5), 1), draw.randint(40, 250)
        hotel = number, draw.choice(NAMES), draw.choice(STYLES), town, rating, rate
        database.execute("INSERT INTO HOTEL VALUES (?, ?, ?, ?, ?, ?)", hotel)
        database.execute(
            "INSERT INTO ADDRESS VALUES (?, ?, ?, ?)",
            (number, draw.randint(1, 900), draw.choice(STREETS), town),
        )
    database.commit()
    database.close()


def questions():
    """The examples to train on, and 100 more to test."""
    draw = random.Random(5)
    phrasings = [
        (request, wording, kind, place)
        for request, wordings in REQUESTS.items()
        for wording, kind, place in itertools.product(wordings, KINDS, PLACES)
        if request in ("list", "count") or kind == "" or (request, kind) == ("best", "{style}")
    ]
    cases = []
    for request, wording, kind, place in draw.sample(phrasings, len(phrasings)):
        town = draw.choice(list(TOWNS))
        values = {"town": town, "county": TOWNS[town][0], "region": TOWNS[town][1]}
        values |= {"street": draw.choice(STREETS), "style": draw.choice(STYLES), "name": draw.choice(NAMES)}
        named = "h.NAME = '{name}'" if "name" in request else ""
        rows = " AND ".join(filter(None, (JOINED, KINDS[kind], PLACES[place], named)))
        if request == "best":
            rows += f" AND h.RATING = (SELECT MAX(h.RATING) {rows})"
        sql = f"SELECT {'COUNT(*)' if 'count' in request else 'a.DOOR_NUMBER, h.NAME'} {rows}"
        text = wording.replace("{kind}", kind).replace("{place}", place)
        cases.append({"text": " ".join(text.format_map(values).split()), "sql": sql.format_map(values)})
    return cases[100:], cases[:100]
