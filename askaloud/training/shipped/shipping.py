"""From folders of databases with questions to the model that ships."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from askaloud.pipeline.model import LinkedModel
from askaloud.support.forking import forked_map
from askaloud.training.cases import Source
from askaloud.training.casting import with_drawn_measures
from askaloud.training.drawn_cases import TRADE, drawn_cases
from askaloud.training.forests import FROM_NOTHING
from askaloud.training.growing import Grower, Grown, Progress
from askaloud.training.shipped.sources import BUSINESS, read_source
from askaloud.training.spoken_lessons import Spoken, count_spoken, spoken_lessons
from askaloud.training.word_usage import UsageCounts, tally, usage_from

FOLDS = 3  # of whole databases; each grows the forests once more, so they are few
DRAWN = {"question": 18, "turn": 12, "refusal": 5}  # for each database, by the rule of any_database.txt
PRACTISED = {"question": 40, "turn": 20, "refusal": 5, TRADE: 25}  # a firm's can fill most templates
_LENDERS = 2  # other databases that lend each one words that it lacks


def grow_shipped(folders: Sequence[Path], jobs: int, progress: Progress) -> tuple[LinkedModel, Grown]:
    sources, tallies, spoken = read_and_draw(folders, jobs, progress)
    grown = Grower(FROM_NOTHING, FOLDS, jobs, progress).grow(sources)
    return LinkedModel(grown.forests, usage_from(tallies), count_spoken(spoken)), grown


def read_and_draw(
    folders: Sequence[Path], jobs: int, progress: Progress
) -> tuple[list[Source], list[UsageCounts], list[Spoken]]:
    """Each database twice, with people's questions and with drawn ones, and what their words teach."""
    numbers = range(len(folders))
    read = forked_map(lambda n: read_source(folders[n], n % FOLDS), numbers, jobs)
    asked: list[Source] = list(progress(read, len(folders), "Reading"))

    def study(n: int) -> tuple[Source, UsageCounts, Spoken]:
        lenders = [asked[(n + step) % len(asked)] for step in range(1, _LENDERS + 1)]
        drawn = replace(asked[n], domain=with_drawn_measures(asked[n].domain))
        counts = PRACTISED if any(case.kind == BUSINESS for case in drawn.cases) else DRAWN
        cases = enumerate(drawn_cases(drawn, counts, lenders))
        # Trying a case is the costly step, and drawn questions are much alike, so most of them only teach.
        kept = (
            replace(case, scored=case.scored and (place % 4 == 0 or not case.frame)) for place, case in cases
        )
        drawn = replace(drawn, cases=[replace(case, fold=n % FOLDS) for case in kept])
        linked = [
            [(decider.question, case) for case, decider in source.deciders(source.matcher(), bool)]
            for source in (asked[n], drawn)
        ]
        fresh = ((question, case.frame) for question, case in linked[0] if case.frame and not case.earlier)
        return drawn, tally(fresh), spoken_lessons([*linked[0], *linked[1]], asked[n].domain)

    drawn, tallies, spoken = zip(
        *progress(forked_map(study, numbers, jobs), len(folders), "Drawing"), strict=True
    )
    # A database is never linked by what its own questions taught, or the forests would overrate that.
    others = [usage_from(tallies[:n] + tallies[n + 1 :]) for n in numbers]
    sources = [replace(source, usage=others[n]) for n in numbers for source in (asked[n], drawn[n])]
    return sorted(sources, key=lambda source: -len(source.cases)), list(tallies), list(spoken)
