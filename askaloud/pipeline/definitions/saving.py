"""Changing one line of a TOML file that belongs to a person. Comments, layout and line ends stay."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomlkit

from askaloud.pipeline.definitions.definition import Definition
from askaloud.support.errors import DomainError, InputError
from askaloud.support.storage import replacing

_NEW_FILE = "# Words taught on askaloud's page. The keys are those of a domain.toml.\n"
_BYTE_ORDER_MARK = "\ufeff"


def save(definition: Definition, name: str, path: Path) -> None:
    """`name` is what the column is called now, which must stay its first word."""
    with _editing(path) as document:
        if definition.condition:
            terms = document.setdefault("terms", tomlkit.table())
            if definition.phrase in terms:
                raise InputError(f"{path} has a term '{definition.phrase}' already.")
            _add_after_the_last_key(terms, definition.phrase, definition.condition)
            return
        section, key = definition.place
        entries = document.setdefault(section, tomlkit.table(is_super_table=True))
        words = entries.setdefault(key, tomlkit.table()).setdefault("words", tomlkit.array())
        words.extend([name] * (not words) + [definition.phrase] * (definition.phrase not in words))


def remove(definition: Definition, path: Path) -> None:
    """Whatever the owner has changed by hand in the meantime is left as it is."""
    with _editing(path) as document:
        if definition.condition:
            if document.get("terms", {}).get(definition.phrase) == definition.condition:
                del document["terms"][definition.phrase]
            return
        section, key = definition.place
        words = document.get(section, {}).get(key, {}).get("words", [])
        if definition.phrase in words:
            words.remove(definition.phrase)


def _add_after_the_last_key(table: Any, key: str, value: str) -> None:
    """tomlkit counts the comment above the next section as this one's end, and would add the key below it."""
    body = table.value.body if isinstance(table, tomlkit.items.Table) else []
    trailing: list[Any] = []
    while body and body[-1][0] is None and not isinstance(body[-1][1], tomlkit.items.Null):
        trailing.insert(0, body.pop())
    table[tomlkit.items.SingleKey(key, tomlkit.items.KeyType.Basic)] = value
    body += trailing


@contextmanager
def _editing(path: Path) -> Iterator[Any]:
    path = path.resolve()  # so that a link to the file stays a link
    is_new = not path.exists()
    try:
        text = _NEW_FILE if is_new else path.read_bytes().decode()
        mark = _BYTE_ORDER_MARK * text.startswith(_BYTE_ORDER_MARK)
        is_windows = text.count("\r\n") == text.count("\n") > 0
        document = tomlkit.parse(text.removeprefix(mark).replace("\r\n" if is_windows else "\n", "\n"))
        yield document
        text = tomlkit.dumps(document)
        tomllib.loads(text)  # a file that askaloud could not start from is never written
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with replacing(path, private=is_new) as draft:
            draft.write_bytes((mark + (text.replace("\n", "\r\n") if is_windows else text)).encode())
    except OSError as error:
        raise DomainError(f"Can't change {path}: {error.strerror}.") from error
    except (ValueError, TypeError, AttributeError) as error:  # the last two for a key of the wrong kind
        raise DomainError(f"{path} has a mistake now, so it was left as it is: {error}.") from error
