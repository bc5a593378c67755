"""Two spans that are the ends of one range."""

from collections.abc import Sequence

from askaloud.grammars.language import Language
from askaloud.parser.sentence import Meaning
from askaloud.parser.spans import Span
from askaloud.parser.values import number


def starts_range(spans: Sequence[Span], index: int, language: Language) -> bool:
    """Whether this span and the one after next stand as in "A to B" or "between A and B"."""
    link = spans[index + 1].text
    opened = index > 0 and spans[index - 1].text in language.setting("range_openers")
    return link in language.setting("range_words") or (opened and link in language.setting("list_words"))


def share_scales(spans: Sequence[Span], language: Language) -> None:
    """The 5 of "between 5 and 10 thousand" is five thousand, but the 500 of "500 to 10 thousand" is not."""
    for index, (low, high) in enumerate(zip(spans, spans[2:], strict=False)):
        scaled = [path.parts[0] for path in high.paths if "scale" in path.parts[0]]
        amounts = [path for path in low.paths if path.rule in ("number", "price")]
        if scaled and amounts and starts_range(spans, index, language):
            fields = amounts[0].parts[0]
            if 0 < number(fields) < float(scaled[0]["value"]):
                low.meanings = (Meaning(amounts[0].rule, number({**fields, "scale": scaled[0]["scale"]})),)
