"""What training learns about conversations, kept in the model file apart from the matcher."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields

from askaloud.matcher import kct
from askaloud.matcher.kct import Forest
from askaloud.pipeline.dialogue.lexicon import TurnLexicon
from askaloud.support.errors import DomainError

FORMAT = 1  # of the dialogue's part of model.zip


@dataclass(frozen=True)
class DialogueModel:
    lexicon: TurnLexicon
    forests: Mapping[str, Forest]

    def to_files(self) -> dict[str, bytes]:
        tables = {"format": FORMAT} | {
            field.name: getattr(self.lexicon, field.name) for field in fields(TurnLexicon)
        }
        return {"lexicon.json": json.dumps(tables).encode(), "trees.bin": kct.dump(self.forests)}

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> DialogueModel:
        try:
            tables = json.loads(files["lexicon.json"])
            if tables.pop("format") != FORMAT:
                raise ValueError("another format")
            return cls(TurnLexicon(**tables), kct.load(files["trees.bin"]))
        except (KeyError, TypeError, ValueError) as error:
            raise DomainError(f"The model's dialogue can't be read ({error}): train it again.") from error
