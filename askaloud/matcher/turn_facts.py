"""What the forests are told about the last turn: whether this one builds on it, and which parts stay."""

from collections.abc import Sequence

from askaloud.matcher.outline import SHOWING, Part, Role
from askaloud.matcher.symbols import SUGGESTS, Question
from askaloud.matcher.traits import Traits


def move_facts(question: Question, earlier: Sequence[Part]) -> list[str]:
    tables = {part.target.table for part in earlier if part.target}
    said = max(question.anywhere[question.catalog.rows_of(table).number] for table in tables)
    facts = [f"last turn had {part.role}" for part in earlier]
    facts += ["no table is said"] * (max(question.best_table, default=0) < SUGGESTS)
    facts += ["another table is said"] * (max(question.best_table, default=0) > max(said, SUGGESTS))
    for old, item in ((old, old.target) for old in earlier if old.role == Role.TEST and old.target):
        values = (found[item].value for found in question.linked.values if item in found)
        facts += (f"{'same' if v == getattr(old.condition, 'value', None) else 'new'} value" for v in values)
    return (
        facts
        + ["its table is said again"] * (said > 0.8)
        + [f"over {n} words" for n in (3, 5, 8, 12) if len(question.tokens) > n]
    )


def keeping_facts(
    question: Question,
    traits: Traits,
    old: Part,
    earlier: Sequence[Part],
    parts: Sequence[Part],
    kept: Sequence[Part],
) -> list[str]:
    """About one of the `earlier` parts, given the new `parts` and those `kept` so far."""
    facts = [f"old is {old.role}", *(f"new has {part.role}" for part in parts)]
    facts += [f"last turn had {part.role}" for part in earlier if part is not old]
    facts += ["old is shown or counted"] * (old.role in SHOWING) + [f"old aggregate {old.aggregate}"]
    facts += ["old is the last answer"] * old.is_last_answer
    facts += ["last turn picked rows"] * earlier[-1].is_last_answer
    facts += [f"new has {part.role} {part.aggregate}" for part in parts if part.aggregate]
    facts += [f"old is {old.role} and new has {part.role}" for part in parts]
    facts += [f"{part.role} is kept" for part in kept] + ["nothing is kept yet"] * (not kept)
    facts += ["new shows something"] * any(part.role in SHOWING for part in parts)
    if old.target:
        facts += [
            f"old holds {old.target.holds}",
            *["old is said again"] * (question.anywhere[old.target.number] > 0.7),
        ]
        for part in (part for part in parts if part.target):
            relation = traits.relation(old.target.table, part.target.table)[1]  # type: ignore[union-attr]
            facts += [
                f"new {part.role} is of {relation}",
                *[f"new {part.role} is the same"] * (part.target is old.target),
            ]
            if part.target is old.target and part.role == Role.TEST:
                facts += [
                    f"new test is {part.operator}",
                    *["same test"] * (part.condition == old.condition),
                ]
                facts += ["same operator"] * (getattr(old.condition, "operator", "") == part.operator)
    return facts
