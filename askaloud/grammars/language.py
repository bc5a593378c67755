"""A language: one folder of grammars and word lists."""

from collections.abc import Mapping
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from askaloud.grammars.cache import compiled
from askaloud.grammars.grammar import Grammar, compile_grammars
from askaloud.support.errors import DomainError
from askaloud.support.storage import content_hash

_ROOT = Path(__file__).parent


class FigureSpeech(Protocol):
    """A language's `speech` module: how figures are said. Each result is words with spaces between."""

    def cardinal(self, number: int) -> str: ...
    def everyday(self, number: int) -> str: ...
    def ordinal(self, number: int) -> str: ...
    def label(self, digits: str) -> str: ...
    def clock(self, hour: int, minute: int) -> str: ...
    def date(self, year: int | None, month: int, day: int) -> str: ...


class Language:
    def __init__(self, code: str) -> None:
        known = sorted(path.parent.name for path in _ROOT.glob("*/classes.py"))
        if code not in known:
            raise DomainError(f"There are no grammars for the language '{code}', only: {', '.join(known)}.")
        self.code = code
        self._folder = _ROOT / code
        self.settings = dict(self.rows("settings"))
        self.function_words = frozenset(self.lists("word_sets")["function"])

    def setting(self, name: str) -> list[str]:
        """A setting that is a list."""
        return self.settings[name].split()

    def rows(self, table: str) -> list[list[str]]:
        """The cells of one of the folder's TSV files, without its blank lines and comments."""
        lines = (self._folder / f"{table}.tsv").read_text(encoding="utf-8").splitlines()
        return [line.split("\t") for line in lines if line.strip() and not line.startswith("# ")]

    def lists(self, table: str) -> dict[str, tuple[str, ...]]:
        """A table whose rows are a key, then phrases with commas between. A key may have several rows."""
        found: dict[str, tuple[str, ...]] = {}
        for key, phrases in self.rows(table):
            found[key] = found.get(key, ()) + tuple(filter(None, map(str.strip, phrases.split(","))))
        return found

    def holders(self, table: str) -> dict[str, tuple[str, ...]]:
        """The keys of the rows that hold each phrase."""
        found: dict[str, tuple[str, ...]] = {}
        for key, phrases in self.lists(table).items():
            for phrase in dict.fromkeys(phrases):
                found[phrase] = (*found.get(phrase, ()), key)
        return found

    def names(self, table: str) -> dict[int, str]:
        """The usual word for each number of a table: the first of its row."""
        return {int(value): phrases[0] for value, phrases in self.lists(table).items()}

    @cached_property
    def calendar_abbreviations(self) -> Mapping[str, str]:
        """The full name for each shortened month and weekday."""
        rows = (*self.lists("months").values(), *self.lists("weekdays").values())
        return {form: full for full, *forms in rows for form in forms if len(form) < len(full)}

    @cached_property
    def kinds(self) -> Mapping[str, tuple[str, ...]]:
        """The word sets that hold each word."""
        return self.holders("word_sets")

    @cached_property
    def word_classes(self) -> Mapping[str, tuple[str, ...]]:
        """Spoken words that can stand in for each other, for a class-based n-gram."""
        numbers = self.names("numbers")
        return {
            "digits": tuple(numbers[n] for n in range(1, 10)),
            "teens": tuple(numbers[n] for n in range(10, 20)),
            "tens": tuple(numbers[n] for n in range(20, 100, 10)),
            "ordinals": tuple(word for n, word in self.names("ordinals").items() if n <= 31),
            "weekdays": tuple(self.names("weekdays").values()),
            "months": tuple(self.names("months").values()),
        }

    @cached_property
    def speech(self) -> FigureSpeech:
        return cast(FigureSpeech, import_module(f"{__package__}.{self.code}.speech"))

    @cached_property
    def fingerprint(self) -> str:
        """Changes with any byte that goes into the compiled grammars."""
        sources = [*_ROOT.glob("*.py"), *self._folder.glob("*.py"), *self._folder.glob("*.tsv")]
        used = sorted(path for path in sources if path.stem != "word_sets")
        return content_hash(*(path.read_bytes() for path in used))

    @cached_property
    def grammar(self) -> Grammar:
        def build() -> list[bytes]:
            return compile_grammars(import_module(f"{__package__}.{self.code}.classes").grammars(self))

        return Grammar(*compiled(f"grammar-{self.code}", self.fingerprint, build))


@cache
def load_language(code: str) -> Language:
    return Language(code)
