"""Questions to try on a database that came with none."""

from collections.abc import Callable, Iterator

from askaloud.core.frame import table_of
from askaloud.core.wording import noun, plural
from askaloud.grammars.language import load_language
from askaloud.parser.linking.catalog import Catalog, Item

MOST_SUGGESTIONS = 6
_TABLES_TRIED = 3


def suggestions(catalog: Catalog, is_answered: Callable[[str], bool]) -> list[str]:
    """One of each kind in suggestions.tsv that the database can fill and that gets rows."""
    found = []
    fillings = [dict(_slots(catalog, table)) for table in _central_tables(catalog)[:_TABLES_TRIED]]
    for patterns in load_language(catalog.domain.language).lists("suggestions").values():
        questions = (_filled(pattern, slots) for pattern in patterns for slots in fillings)
        found += [next((question for question in questions if question and is_answered(question)), "")]
        if sum(map(bool, found)) == MOST_SUGGESTIONS:
            break
    return list(filter(None, found))


def _central_tables(catalog: Catalog) -> list[str]:
    """Those with amounts that add up first, then by how much there is to ask about them."""

    def interest(table: str) -> tuple[bool, int]:
        own = [item for item in catalog.items if item.table == table]
        return any(map(catalog.adds_up, own)), len({item.holds for item in own})

    return sorted(catalog.domain.tables, key=interest, reverse=True)


def _slots(catalog: Catalog, table: str) -> Iterator[tuple[str, str]]:
    domain = catalog.domain
    own = [
        i
        for i in catalog.items
        if i.table == table and i.name in domain.columns and i.name not in catalog.refers_to
    ]
    own.sort(key=lambda item: not catalog.spec(item).formula)
    naming = domain.table(table).naming

    def first(slot: str, fits: Callable[[Item], object]) -> list[tuple[str, str]]:
        return [(slot, noun(item.name, domain)) for item in own if fits(item)][:1]

    yield from (("thing", noun(f"{table}.*", domain)), ("things", plural(noun(f"{table}.*", domain))))
    yield from first("takings", catalog.adds_up)
    yield from first("measure", lambda item: item.holds == "number" and not catalog.spec(item).formula)
    yield from first(
        "category", lambda i: i.holds == "name" and i.name not in naming and not catalog.spec(i).unique
    )
    parents = (
        table_of(far) for near, far in catalog.refers_to.items() if table_of(near) == table != table_of(far)
    )
    for parent in [parent for parent in parents if domain.table(parent).name][:1]:
        yield from (("parent", noun(f"{parent}.*", domain)), ("parents", plural(noun(f"{parent}.*", domain))))


def _filled(pattern: str, slots: dict[str, str]) -> str:
    try:
        return pattern.format_map(slots)
    except KeyError:
        return ""
