"""The words of restatements and replies, from the language's `sayings.toml`."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

_GRAMMARS = Path(__file__).parents[1] / "grammars"


@cache
def sayings(language: str) -> Mapping[str, Any]:
    return tomllib.loads((_GRAMMARS / language / "sayings.toml").read_text(encoding="utf-8"))


def say(language: str, key: str, *words: object) -> str:
    """The saying with its gaps filled. `key` is a section and a name: "test.between"."""
    section, _, name = key.partition(".")
    return str(sayings(language)[section][name]).format(*words)


def listed(names: Sequence[str], language: str) -> str:
    return say(language, "joint.and", ", ".join(names[:-1]), names[-1]) if names[1:] else names[0]


def in_language(sentence: str, language: str) -> str:
    """A reason for a refusal. Each is written in English beside its rule, and other languages list theirs."""
    for pattern, translation in _translations(language):
        if found := pattern.fullmatch(sentence):
            return translation.format(*(in_language(part, language) for part in found.groups()))
    return sentence


@cache
def _translations(language: str) -> list[tuple[re.Pattern[str], str]]:
    reasons = sayings(language).get("reasons", {})
    return [
        (re.compile("(.+?)".join(map(re.escape, text.split("{}")))), own) for text, own in reasons.items()
    ]
