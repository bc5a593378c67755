from pathlib import Path

import pytest

SETTINGS = {
    "en": {},
    "en_past": {"dates": "past"},
    "en_gb": {"locale": "en-GB"},
    "it": {"language": "it", "locale": "it-IT"},
}


def cases():
    for name in SETTINGS:
        for line in (Path(__file__).parent / "cases" / f"{name}.tsv").read_text("utf-8").splitlines():
            if line and not line.startswith("# "):
                texts, expected = line.split("\t")
                yield pytest.param(name, texts.split(" ~ "), expected, id=f"{name}: {texts[:40]}")


@pytest.mark.parametrize(("name", "texts", "expected"), list(cases()))
def test_every_form_gives_the_same_tags(tagged, name, texts, expected):
    assert {text: tagged(text, **SETTINGS[name]) for text in texts} == dict.fromkeys(texts, expected)
