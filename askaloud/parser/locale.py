"""What a locale's region decides."""

from dataclasses import dataclass

_MONTH_FIRST = {"US", "PH", "CA"}
_CURRENCIES = {"GB": "pound"} | dict.fromkeys(("US", "CA", "AU", "NZ", "SG"), "dollar")
_EURO = {"AT", "BE", "DE", "ES", "FI", "FR", "GR", "IE", "IT", "MT", "NL", "PT"}


@dataclass(frozen=True, slots=True)
class Locale:
    month_first: bool  # 3/5 is in March
    currency: str | None  # an amount in any other is no price: we convert nothing. None takes them all.

    @classmethod
    def named(cls, name: str) -> "Locale":
        region = name.replace("_", "-").rpartition("-")[2].upper()
        return cls(region in _MONTH_FIRST, "euro" if region in _EURO else _CURRENCIES.get(region))
