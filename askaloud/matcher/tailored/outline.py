"""The outline: every answer that the trees give about one sentence.

Training turns an example's frame into an outline, and asking turns an outline into a frame.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from askaloud.core.frame import Ranking
from askaloud.parser.sentence import Sentence

NONE = "none"  # the label of every decision that has nothing to add to the frame
REJECT = "reject"  # the subject of a sentence that asks nothing of this database
FILLER = "filler"  # an unknown word that leaves the question as it is

THING, ACTION, NAME = "thing", "action", "name "  # what an unknown word that matters may be
STRAY = "stray"  # marks a value put in to teach that it has no role, though it may not be passed over

# How a span's constraint joins the others. BACK puts it on the return trip.
AND, OR, NOT, SCRAPPED, BACK = "and", "or", "not", "scrapped", "back"

# A limit and a test of an aggregate take their values from spans too, so they pose as columns.
LIMIT = "limit"
HAVING = "having "

Labels = Mapping[str, str]
WAY_BACK = "way back"  # the forest that says whether the return trip is wanted too
UNKNOWN_WORD = "unknown word"  # the forest that says what such a word is


@dataclass(frozen=True, slots=True)
class TailoredOutline:
    sentence: Sentence
    whole: Labels  # decisions about the sentence: "subject", "show 1", "global <slot>" and so on
    uses: tuple[Labels, ...]  # for each token: "role", "test", "mode", "half", or UNKNOWN_WORD
    weight: float = 1.0

    @property
    def subject(self) -> str:
        return self.whole.get("subject", NONE)

    def roles(self) -> list[int]:
        """The positions of the spans that play a role."""
        return [at for at, use in enumerate(self.uses) if use.get("role", NONE) != NONE]

    def conditions(self) -> dict[str, str]:
        """The global forests that gave a condition, each with its label."""
        return {
            name: label for name, label in self.whole.items() if name.startswith("global ") and label != NONE
        }

    def rankings(self) -> int:
        """How many superlatives, sort keys, minima and maxima there are."""
        ranked = (label for name, label in self.whole.items() if name[:-2] in ("best", "order"))
        return sum(label != NONE for label in ranked) + sum(x in ("min", "max") for x in self.whole.values())


def direction_label(ranking: Ranking) -> str:
    return "greatest" if ranking.descending else "least"
