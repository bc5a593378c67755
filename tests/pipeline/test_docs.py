"""The commands and code that the manual shows must work."""

import re
import shlex
from pathlib import Path

import pytest

from askaloud.cli import COMMANDS, main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def commands(page):
    lines = (line for block in blocks(page, "(?:sh|console)") for line in block.splitlines())
    found = (re.fullmatch(r"(?:\$ )?(?:askaloud|\./run) (.+)", line) for line in lines)
    return [shlex.split(match[1], comments=True) for match in found if match]


# The tutorial, `bench` and the live commands have tests of their own.
@pytest.mark.parametrize("words", commands(ROOT / "docs/command-line.md"), ids=" ".join)
def test_command_runs(words, capsys):
    assert main(words) == 0
    assert capsys.readouterr().out


def test_the_readme_shows_true_output(capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    (block,) = blocks(ROOT / "README.md", "console")
    for shown in block.split("$ ./run ")[1:]:
        command, _, output = shown.partition("\n")
        main(shlex.split(command))
        assert capsys.readouterr().out.strip() == output.strip()


def test_the_python_examples_run(capsys):
    asking, learning = blocks(ROOT / "docs/api.md", "python")
    exec(asking, {})
    assert "tomorrow" in capsys.readouterr().out
    exec(learning, {})
    assert "music" in capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_exist(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", path.read_text(), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}
    assert {words[0] for words in commands(page)} <= {*COMMANDS, "test", "lint"}
