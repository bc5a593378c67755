"""Recordings made small enough to stand inside the page."""

import base64
import io
from pathlib import Path

import av
import numpy as np

from askaloud.evaluation.acoustics import under_condition
from askaloud.evaluation.outcome import Outcome
from askaloud.evaluation.plan import RunPlan
from askaloud.pipeline.batch.fingerprint import file_digest
from askaloud.recognizer.audio import RATE, Samples, read_audio
from askaloud.support.errors import AskaloudError

BUDGET = 10_000_000  # characters for all of a page's recordings: some 30 minutes
BIT_RATE = 32_000  # enough for speech, which keeps the page small


class Clips:
    def __init__(self, plan: RunPlan) -> None:
        self._plan = plan
        self._spent = 0

    def url(self, outcome: Outcome, condition: str) -> str | None:
        """What the recognizer heard, with room and noise. None past the budget, or if the file changed."""
        path, plan = outcome.case.audio, self._plan
        if not path or condition not in plan.speech or self._spent > BUDGET:
            return None
        if file_digest(Path(path)) != outcome.audio_digest:
            return None
        try:
            samples = under_condition(read_audio(path), plan, condition, outcome.number)
        except AskaloudError:
            return None
        url = f"data:audio/mpeg;base64,{base64.b64encode(_mp3(samples)).decode()}"
        self._spent += len(url)
        return url


def _mp3(samples: Samples) -> bytes:
    """The one compact format that every browser plays."""
    file = io.BytesIO()
    levelled = samples * np.float32(0.8 / (np.abs(samples).max() or 1))
    with av.open(file, "w", format="mp3") as container:
        stream = container.add_stream(
            "mp3", RATE, {"compression_level": "9"}, layout="mono", bit_rate=BIT_RATE
        )
        frame = av.AudioFrame.from_ndarray(levelled[np.newaxis], format="fltp", layout="mono")
        frame.sample_rate = RATE
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()
