"""Joins the English grammars. They carry no weights: a phrase keeps every reading that it has."""

from askaloud.grammars.en.date import DateGrammar
from askaloud.grammars.en.date_range import DateRangeGrammar
from askaloud.grammars.en.duration import DurationGrammar
from askaloud.grammars.en.interval import IntervalGrammar
from askaloud.grammars.en.number import NumberGrammar
from askaloud.grammars.en.ordinal import OrdinalGrammar
from askaloud.grammars.en.price import PriceGrammar
from askaloud.grammars.en.time import TimeGrammar
from askaloud.grammars.language import Language
from askaloud.grammars.notation import Fst


def grammars(language: Language) -> list[Fst]:
    number = NumberGrammar(language)
    ordinal = OrdinalGrammar(language, number)
    time = TimeGrammar(language, number)
    date = DateGrammar(language, number, ordinal)
    return [
        number.fst,
        ordinal.fst,
        time.fst,
        date.fst,
        IntervalGrammar(time).fst,
        DateRangeGrammar(language, number, date).fst,
        DurationGrammar(language, number).fst,
        PriceGrammar(language, number).fst,
    ]
