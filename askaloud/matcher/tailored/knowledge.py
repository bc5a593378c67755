"""What a domain's examples have taught the matcher, and how that is stored."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Self

from askaloud.core.domain import Domain
from askaloud.matcher import kct
from askaloud.matcher.tailored.asking import Asks
from askaloud.matcher.tailored.inventory import Inventory
from askaloud.matcher.tailored.keywords import Keywords
from askaloud.matcher.tailored.outline import UNKNOWN_WORD
from askaloud.matcher.tailored.placing import Places
from askaloud.matcher.tailored.vocabulary import Vocabulary


@dataclass(frozen=True)
class Knowledge:
    domain: Domain
    vocabulary: Vocabulary
    inventory: Inventory
    keywords: Keywords
    forests: Mapping[str, kct.Forest]

    @cached_property
    def places(self) -> Places:
        return Places(self.domain, self.vocabulary, self.keywords)

    @cached_property
    def asks(self) -> Asks:
        return Asks(self.domain, self.vocabulary)

    def to_files(self) -> dict[str, bytes]:
        tables = {
            "vocabulary": asdict(self.vocabulary),
            "inventory": self.inventory.to_json(),
            "keywords": self.keywords,
        }
        return {"matcher.json": json.dumps(tables).encode(), "trees.bin": kct.dump(self.forests)}

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], domain: Domain) -> Self:
        tables = json.loads(files["matcher.json"])
        vocabulary, inventory = Vocabulary(**tables["vocabulary"]), Inventory.from_json(tables["inventory"])
        forests = kct.load(files["trees.bin"])
        if "stranger" in forests:  # its name in earlier models
            forests[UNKNOWN_WORD] = forests.pop("stranger")
        return cls(domain, vocabulary, inventory, tables["keywords"], forests)
