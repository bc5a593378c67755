"""Find the columns that software keeps for itself, and that would only be taken for what people ask about."""

from collections.abc import Mapping

from askaloud.survey.profile import Profile
from askaloud.survey.wording import Wording

_FEWEST_STAMPED = 3  # tables; in one or two, the time of a change may be what the database is about


def bookkeeping(profiles: Mapping[str, Profile], wording: Wording) -> list[str]:
    """Row versions, and stamps such as last_update, which would be a rival to each table's real date."""
    dates = (column for column in profiles.values() if column.sort == "date")
    stamps = [date.column for date in dates if wording.looks_like("change_stamp", date.words)]
    versions = [name for name, column in profiles.items() if wording.looks_like("row_version", column.words)]
    return versions + (stamps if len(stamps) >= _FEWEST_STAMPED else [])
