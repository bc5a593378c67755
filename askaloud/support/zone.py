"""The user's time zone, for a server that may be in another."""

from askaloud.support.errors import InputError


def local_zone() -> str:
    """Its name, such as "Europe/Rome". `TZ` overrides the system's setting."""
    import tzlocal

    try:
        return str(tzlocal.get_localzone_name() or "UTC")
    except LookupError:
        raise InputError(
            "This machine's time zone has no name. Set TZ to one, such as Europe/Rome."
        ) from None
