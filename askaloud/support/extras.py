"""Parts of askaloud that need more than the core install."""

from importlib.util import find_spec

from askaloud.support.errors import AskaloudError


def require_extra(extra: str, *modules: str) -> None:
    """Say how to install `extra` if one of its modules is missing. Nothing is imported."""
    for module in modules:
        if find_spec(module) is None:
            raise AskaloudError(f'{module} is missing: run `pip install ".[{extra}]"` in askaloud\'s folder.')
