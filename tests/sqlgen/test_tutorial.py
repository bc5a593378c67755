"""The tutorial's commands work, and print what it says."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(not shutil.which("flite"), reason="flite is not installed")
def test_the_tutorial(tmp_path):
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    blocks = re.findall(r"```console\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
    steps = re.split(r"^\$ ", "".join(blocks), flags=re.MULTILINE)[1:]
    assert len(steps) > 10
    # The commands run this checkout with this Python, whatever is installed.
    functions = 'python() { "$PYTHON" "$@"; }; askaloud() { python -m askaloud "$@"; }; '
    environment = os.environ | {"PYTHON": sys.executable, "PYTHONPATH": str(ROOT)}
    for command, *expected in map(str.splitlines, steps):
        done = subprocess.run(
            ["bash", "-c", functions + command], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
        for line in expected:
            assert line in done.stdout + done.stderr, command
