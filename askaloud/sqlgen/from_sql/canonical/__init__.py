"""Rules that give frames of one meaning one form. Nested frames have been through them already."""

from collections.abc import Callable

from askaloud.core.domain import Domain
from askaloud.core.frame import (
    Frame,
)
from askaloud.sqlgen.from_sql.canonical import columns, conditions, nesting
from askaloud.sqlgen.schema import Schema

Rule = Callable[[Frame, Domain, Schema], Frame]

RULES: tuple[Rule, ...] = (
    columns.measures_are_named,
    conditions.lone_conditions_are_the_frames,
    columns.groups_with_no_total_are_distinct,
    conditions.implied_constraints_go,
    conditions.overnight_pairs_become_one_day,
    conditions.flags_are_set_one_way,
    conditions.conditions_are_sorted,
    nesting.equal_to_extreme_is_superlative,
    nesting.extremes_become_superlatives,
    nesting.own_rows_need_no_nesting,
    nesting.filters_along_joins_are_flat,
    columns.roles_stand_for_their_rows,
    columns.averages_are_per_row,
    columns.groups_are_named_by_key,
    columns.keys_stand_for_rows,
    nesting.bare_wrappers_go,
    columns.distinct_goes_where_lines_differ_anyway,
    columns.empty_groups_go_unsaid_where_none_could_show,
    nesting.via_is_minimal,
    conditions.conditions_are_sorted,
)


def canonical(frame: Frame, domain: Domain, schema: Schema) -> Frame:
    for rule in RULES:
        frame = rule(frame, domain, schema)
    return frame
