"""Conversations with a database that nobody wrote follow-ups for."""

import pytest

BOATS = "SELECT name FROM boat WHERE "
DIALOGUES = {
    "narrowing and changing": (
        ("list the wood boats", BOATS + "hull_type = 'wood'"),
        ("only those with a length over 7", BOATS + "hull_type = 'wood' AND length > 7"),
        ("what about steel", BOATS + "hull_type = 'steel' AND length > 7"),
        ("make it 12", "SELECT 'Storm Petrel'"),
        ("any hull type", BOATS + "length > 12"),
        ("undo", "SELECT 'Storm Petrel'"),
        ("show all owners", "SELECT id FROM owner"),
    ),
    "totals": (
        ("how many repairs are there", "SELECT 8"),
        ("break that down by status", "SELECT status, count(*) FROM repair GROUP BY 1"),
        ("what is the total amount of repairs in 2023", "SELECT 5100"),
        ("and in 2022", "SELECT 450"),
    ),
    "pointing": (
        ("list the boats sorted by price", "SELECT name FROM boat ORDER BY price"),
        ("the second one", "SELECT 'Sandwich Tern'"),
        ("what is its length", "SELECT 5.5"),
    ),
}


@pytest.mark.parametrize("name", DIALOGUES)
def test_dialogue(harbour, gives, name):
    conversation = harbour.conversation()
    for turn, sql in DIALOGUES[name]:
        gives(conversation.ask(turn), sql)


def test_the_last_one_is_the_last_as_shown(harbour, gives):
    conversation = harbour.conversation()
    conversation.ask("list the steel boats sorted by price")
    conversation.arrange([1, 0])
    gives(conversation.ask("the last one"), "SELECT 'Skua'")


@pytest.mark.parametrize(
    ("question", "line", "sql", "chip"),
    [
        ("how many boats per hull type", "steel", "SELECT id FROM boat WHERE hull_type = 'steel'", "steel"),
        ("total amount per year", "2023", "SELECT id FROM repair WHERE repair_date LIKE '2023%'", "2023"),
        ("number of repairs per boat", "Skua", "SELECT id FROM repair WHERE boat_id = 5", "for Skua"),
    ],
)
def test_a_line_opens_into_the_rows_that_it_totals(harbour, gives, question, line, sql, chip):
    conversation = harbour.conversation()
    rows = conversation.ask(question).rows
    opened = conversation.open_line(next(n for n, row in enumerate(rows) if line in row))
    gives(opened, sql)
    assert chip in opened.chips[1].text


@pytest.mark.parametrize("reply", ["yes", "Yes please", "the first", "1", "option one"])
def test_a_reply_takes_an_option(harbour, gives, reply):
    conversation = harbour.conversation()
    assert conversation.ask("list the steel boats that are haunted").options
    gives(conversation.ask(reply), BOATS + "hull_type = 'steel'")


def test_no_takes_none_and_leaves_nothing_to_confirm(harbour):
    conversation = harbour.conversation()
    conversation.ask("list the steel boats that are haunted")
    assert [conversation.ask(turn).status for turn in ("no", "yes")] == ["rejected", "rejected"]


def test_a_follow_up_to_a_refused_question_asks_before_it_builds_on_an_older_one(harbour, gives):
    conversation = harbour.conversation()
    conversation.ask("list the wood boats")
    assert conversation.ask("show all the owners from Portugal").status == "rejected"
    answer = conversation.ask("how many are there")
    assert (answer.status, len(answer.options)) == ("rejected", 2)
    assert "owners" in answer.options[0]
    gives(conversation.choose(1), "SELECT 4")


@pytest.mark.parametrize("turn", ["help", "What can I ask?"])
def test_help_lists_the_tables_and_keeps_the_context(harbour, gives, turn):
    conversation = harbour.conversation()
    conversation.ask("list the wood boats")
    reason = conversation.ask(turn).reason
    assert all(word in reason for word in ("boats (", "hull type", "owners (", harbour.examples[0]))
    gives(conversation.ask("how many are there"), "SELECT 4")
