"""The processes that share the work of training."""

import os
import signal
import subprocess
import sys

import pytest

from askaloud import AskaloudError
from askaloud.support.forking import forked_map

BUSY = """
import os, time
from askaloud.support.forking import forked_map

def work(_):
    os.write(1, b"working\\n")
    time.sleep(60)

try:
    list(forked_map(work, range(9), 2))
except KeyboardInterrupt:
    pass
"""


@pytest.mark.parametrize(
    ("send", "number"), [(os.kill, signal.SIGKILL), (os.kill, signal.SIGTERM), (os.killpg, signal.SIGINT)]
)
def test_workers_go_quietly_with_their_parent(send, number):
    with subprocess.Popen(
        [sys.executable, "-c", BUSY],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as parent:
        assert parent.stdout.readline() == parent.stdout.readline() == b"working\n"
        send(parent.pid, number)
        assert parent.communicate(timeout=20) == (b"", b"")  # the pipes close when the last worker has gone


def test_a_worker_that_dies_is_named():
    with pytest.raises(AskaloudError, match="worker process died"):
        list(forked_map(signal.raise_signal, [signal.SIGKILL] * 5, 2))
