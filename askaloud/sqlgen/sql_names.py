"""The names by which a domain knows tables and columns whose own names it could not tell from its notation.

"iris.Sepal.Length" would be the column Length of a table Sepal, so the domain says "iris.Sepal Length", and
keeps the name that SQL needs under `[sql_names]`.
"""

import re
from collections.abc import Iterable
from itertools import count

_RESERVED = re.compile(r"""[.=*#;'"\n]| (and|or) |^\s|\s$|^$""")
_UNNAMED = "unnamed"  # for a name that has nothing but signs


def plain_names(names: Iterable[str]) -> dict[str, str]:
    """Each of these neighbours' names, and what a domain calls it. Most are kept, and no two become one."""
    plain = {name: name for name in names}
    taken = {name.casefold() for name in plain}
    for name in filter(_RESERVED.search, plain):
        bare = _without_signs(name)
        candidates = (f"{bare} {number}" if number > 1 else bare for number in count(1))
        plain[name] = next(candidate for candidate in candidates if candidate.casefold() not in taken)
        taken.add(plain[name].casefold())
    return plain


def _without_signs(name: str) -> str:
    """ "Invoice #" is "Invoice no", and "Owner's name" is "Owners name"."""
    spaced = re.sub(r"""[.=*;'"]""", " ", re.sub(r"(?<=\w)'(?=\w)", "", name).replace("#", " no "))
    return re.sub(" (and|or) ", r"_\1_", " ".join(spaced.split())) or _UNNAMED
