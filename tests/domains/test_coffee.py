import pytest

from askaloud import Asker


@pytest.fixture(scope="module")
def coffee():
    with Asker("coffee") as asker:
        yield asker


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("One 16 oz latte, please", {"size": "sixteen ounce", "coffeeDrink": "latte"}),
        (
            "I'll take a medium medium roast mocha with a bit of soy milk",
            {
                "size": "medium",
                "roast": "medium roast",
                "coffeeDrink": "mocha",
                "milkAmount": "a bit of soy milk",
            },
        ),
        ("could we order a small, no sorry, a large espresso", {"size": "large", "coffeeDrink": "espresso"}),
    ],
)
def test_an_order_gives_slots_and_no_sql(coffee, text, slots):
    answer = coffee.ask(text)
    assert (answer.status, answer.slots, answer.sql) == ("answered", slots, None)


def test_what_is_declined_is_no_slot(coffee):
    answer = coffee.ask("a latte without sugar")
    assert answer.slots == {"coffeeDrink": "latte"}
    assert "not order.sugar = sugar" in str(answer.frame)


@pytest.mark.parametrize(
    "text",
    [
        "get me a large lemonade",
        "a latte with caramel",
        "make me three lattes",
        "a small large mocha",
        "a latte and a mocha",
        "I don't want a latte",
        "how much is a latte",
        "a latte with less sugar",
        "with sugar",
    ],
)
def test_what_is_off_the_menu_is_refused(coffee, text):
    assert coffee.ask(text).status == "rejected"
