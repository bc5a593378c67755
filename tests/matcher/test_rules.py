from pathlib import Path

from askaloud.core.domain import Domain, Table
from askaloud.core.frame import Attribute, Frame
from askaloud.core.notation import read_condition
from askaloud.matcher.rules import pairs_are_not_negated

CLUB = Domain(
    Path(),
    joins=("friendship.person = member.name", "friendship.friend = member.name"),
    tables={"member": Table(key=("member.name",))},
)


def refusal(subject, shown, condition):
    return pairs_are_not_negated(Frame(subject, (Attribute(shown),), (read_condition(condition),)), CLUB)


def test_not_on_a_table_of_pairs_is_refused():
    assert "not with person Ada" in refusal(
        "friendship", "friendship.friend", "not friendship.person = 'Ada'"
    )


def test_other_negations_pass():
    assert refusal("friendship", "friendship.friend", "not friendship.friend = 'Ada'") is None
    assert refusal("member", "member.age", "not member.name = 'Ada'") is None
