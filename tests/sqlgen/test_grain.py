"""Sums and counts on generated schemas, against an oracle that walks the rows in Python."""

import random
import sqlite3
from collections import defaultdict
from contextlib import closing

import pytest

from askaloud.core.domain import Domain, Table
from askaloud.core.frame import Attribute, Constraint, Frame
from askaloud.sqlgen.database import Database


class World:
    """Tables t0, t1, … in a tree, with references either way, NULLs, orphans and keyless repeated rows."""

    def __init__(self, draw, folder):
        self.names = [f"t{n}" for n in range(draw.randint(2, 5))]
        self.links = [
            tuple(draw.sample([name, draw.choice(self.names[:n])], 2))
            for n, name in enumerate(self.names)
            if n
        ]  # the first refers to the second
        referred = {parent for _, parent in self.links}
        self.keyed = {name for name in self.names if name in referred or draw.random() < 0.4}
        self.rows = {name: self._filled(name, draw) for name in self.names}
        joins = tuple(f"{child}.{parent} = {parent}.id" for child, parent in self.links)
        tables = {name: Table(key=(f"{name}.id",) * (name in self.keyed)) for name in self.names}
        self.domain = Domain(folder, database="sqlite:///world.sqlite", joins=joins, tables=tables)
        with closing(sqlite3.connect(folder / "world.sqlite")) as connection, connection:
            for name, rows in self.rows.items():
                connection.execute(f"CREATE TABLE {name} ({', '.join(rows[0])})")
                connection.executemany(f"INSERT INTO {name} VALUES (:{', :'.join(rows[0])})", rows)

    def _filled(self, name, draw):
        rows = [
            {"amount": draw.choice([1, 10, 10, 100, None]), "kind": draw.choice("abc")}
            | {parent: draw.choice([*range(7), None]) for child, parent in self.links if child == name}
            for _ in range(6)
        ]
        if name in self.keyed:
            return [row | {"id": n} for n, row in enumerate(rows)]
        return rows + [dict(row) for row in rows[:3]]

    def lines(self, table, place, came_from=None):
        """Every way to pick a joined row, or none, in each table beyond this row."""
        row, lines = self.rows[table][place], [{table: place}]
        for link in (link for link in self.links if table in link and came_from not in link):
            child, parent = link
            other = parent if child == table else child
            partners = [
                n
                for n, far in enumerate(self.rows[other])
                if (row[parent] == far["id"] if child == table else far[parent] == row["id"])
            ]
            beyond = [line for n in partners for line in self.lines(other, n, table)] or [{}]
            lines = [line | rest for line in lines for rest in beyond]
        return lines

    def cell(self, line, column):
        table, name = column.split(".")
        return self.rows[table][line[table]][name] if table in line else None

    def expected(self, frame):
        def meets(line, tests):
            return all(self.cell(line, test.column) == test.value for test in tests)

        groups = defaultdict(list, {} if frame.group else {(): []})
        for place in range(len(self.rows[frame.subject])):
            for line in self.lines(frame.subject, place):
                if meets(line, frame.where) and all(column.split(".")[0] in line for column in frame.group):
                    groups[tuple(self.cell(line, column) for column in frame.group)].append(line)

        def total(attribute, lines):
            table = attribute.column.split(".")[0]
            places = {line[table] for line in lines if table in line and meets(line, attribute.where)}
            amounts = [amount for n in places if (amount := self.rows[table][n]["amount"]) is not None]
            if attribute.aggregate == "count":
                return len(places) if attribute.column.endswith("*") else len(set(amounts))
            if not amounts:
                return 0 if attribute.where and attribute.aggregate == "sum" else None
            return round(
                {"sum": sum(amounts), "avg": sum(amounts) / len(amounts), "max": max(amounts)}[
                    attribute.aggregate
                ],
                9,
            )

        return {(*key, *(total(shown, lines) for shown in frame.show)) for key, lines in groups.items()}


def any_test(draw, tables):
    return Constraint(f"{draw.choice(tables)}.kind", "=", draw.choice("abc"))


def any_total(draw, tables):
    name, aggregate = draw.choice(
        [("*", "count")] * 2 + [("amount", a) for a in ("sum", "sum", "avg", "max", "count")]
    )
    where = (any_test(draw, tables),) if draw.random() < 0.2 else ()
    return Attribute(f"{draw.choice(tables)}.{name}", aggregate, where=where)


def given(database, frame):
    result = database.run(frame)
    rows = [
        tuple(round(v, 9) if isinstance(v, float) else v for v in (row[n] for n in result.asked))
        for row in result.rows
    ]
    assert len(set(rows)) == len(rows)
    return set(rows)


@pytest.mark.parametrize("seed", range(25))
def test_totals_take_each_row_once(tmp_path, seed):
    draw = random.Random(seed)
    world = World(draw, tmp_path)
    names = world.names
    with Database(world.domain) as database:
        for _ in range(40):
            frame = Frame(
                draw.choice(names),
                tuple(dict.fromkeys(any_total(draw, names) for _ in range(draw.randint(1, 3)))),
                tuple(any_test(draw, names) for _ in range(draw.randint(0, 2))),
                group=tuple(f"{draw.choice(names)}.kind" for _ in range(draw.randint(0, 1))),
            )
            assert given(database, frame) == world.expected(frame), str(frame)


@pytest.mark.parametrize("seed", range(10))
def test_empty_groups_are_there_just_when_asked_for(tmp_path, seed):
    world = World(random.Random(seed), tmp_path)
    child, parent = world.links[0]
    show = (Attribute(f"{child}.*", "count"), Attribute(f"{child}.amount", "sum"))
    everyone = set()
    for owner in world.rows[parent]:
        own = [row for row in world.rows[child] if row[parent] == owner["id"] and row["kind"] == "a"]
        everyone.add((owner["id"], len(own), sum(row["amount"] or 0 for row in own)))
    with Database(world.domain) as database:
        for subject in (child, parent):
            rest = {"where": (Constraint(f"{child}.kind", "=", "a"),), "group": (f"{parent}.id",)}
            assert given(database, Frame(subject, show, **rest, empty_groups=True)) == everyone
            busy = given(database, Frame(subject, show[:1], group=rest["group"], empty_groups=False))
            assert {key for key, _ in busy} == {row[parent] for row in world.rows[child]} - {None, 6}


@pytest.mark.parametrize("keyed", [True, False])
def test_joins_that_lead_to_one_cost_no_numbering_and_no_distinct(domain, sqlite_url, keyed):
    subject = "book" if keyed else "order"
    show = (
        Attribute(f"{subject}.*", "count"),
        Attribute("book.list price" if keyed else "order.copies", "sum"),
    )
    with Database(domain, sqlite_url) as database:
        for frame in (
            Frame(subject, show, group=("author.name",)),
            Frame(subject, where=(Constraint("author.id", "=", 1),)),
        ):
            sql = database.run(frame).sql
            assert "row_number" not in sql and "DISTINCT" not in sql
