"""What a locale's region decides."""

from dataclasses import dataclass

_MONTH_FIRST = {"US", "PH", "CA"}
_CURRENCIES = {"GB": "pound"} | dict.fromkeys(("US", "CA", "AU", "NZ", "SG"), "dollar")
_CURRENCY_CODES = {"USD": "dollar", "EUR": "euro", "GBP": "pound"}
_EURO = {"AT", "BE", "DE", "ES", "FI", "FR", "GR", "IE", "IT", "MT", "NL", "PT"}
_DECIMAL_COMMA = _EURO - {"IE", "MT"} | {"AR", "BR", "CZ", "DK", "NO", "PL", "RU", "SE", "TR"}


@dataclass(frozen=True, slots=True)
class Locale:
    month_first: bool  # 3/5 is in March
    currency: str | None  # an amount in any other is no price: we convert nothing. None takes them all.
    decimal_comma: bool = False  # 1.234 is over a thousand

    @classmethod
    def named(cls, name: str) -> "Locale":
        """From a BCP 47 tag such as "en-GB", or "it-IT-u-cu-usd" for Italy with amounts in dollars."""
        tag, _, code = name.replace("_", "-").upper().partition("-U-CU-")
        region = tag.rpartition("-")[2]
        usual = "euro" if region in _EURO else _CURRENCIES.get(region)
        return cls(region in _MONTH_FIRST, _CURRENCY_CODES.get(code, code) or usual, region in _DECIMAL_COMMA)
