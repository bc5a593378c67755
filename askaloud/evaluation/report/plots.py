"""The report's plots, as SVG. No text from a corpus goes into them."""

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from askaloud.evaluation.figures import Answers, Summary
from askaloud.evaluation.outcome import SPOKEN, TYPED, Stage, noisy
from askaloud.evaluation.plan import RunPlan

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
GREEN, RED, BLUE, ORANGE, PURPLE = "#009e73", "#d55e00", "#0072b2", "#e69f00", "#cc79a7"
GREY, INK = "#b4bac4", "#4b5563"
_STAGE_COLOURS = {
    "recognizer": BLUE,
    "parser": ORANGE,
    "matcher": GREEN,
    "meta-rule": RED,
    "sql": PURPLE,
    "dialogue": INK,
    "fault": GREY,
    "other": GREY,
}
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "font.size": 10,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e9ebef",
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "legend.columnspacing": 1.0,
    "legend.handlelength": 1.2,
    "legend.handletextpad": 0.4,
    "lines.linewidth": 2,
    "lines.markersize": 5,
}


@dataclass(frozen=True, slots=True)
class Plot:
    title: str
    caption: str
    svg: str


def plots(summary: Summary, plan: RunPlan) -> Iterator[Plot]:
    """Those for which the run has the data."""
    figures = summary.conditions
    answers = {name: found.answers for name, found in figures.items() if found.answers}
    main = {name: found for name, found in answers.items() if name in (TYPED, SPOKEN) and found.risk}
    if answers:
        title = "NL beside SLS" if plan.typed and plan.spoken else "Answers"
        yield _plot(
            title, "A wrong answer costs twice as much as none.", lambda axes: _verdicts(axes, answers)
        )
    if plan.snrs and figures[SPOKEN].answers:
        caption = "The noise grows to the right. The band is the 95% interval."
        yield _plot("Accuracy against noise", caption, lambda axes: _accuracy_in_noise(axes, answers, plan))
    if plan.snrs and figures[SPOKEN].words:
        caption = "The oracle takes whichever hypothesis is nearest to the transcript."
        yield _plot("Word error against noise", caption, lambda axes: _words_in_noise(axes, summary, plan))
    if any(found.right_by_depth for found in answers.values()):
        caption = "Choosing among the first N hypotheses. Dashed: a perfect choice among them."
        yield _plot("Accuracy against N", caption, lambda axes: _depths(axes, answers))
    elif plan.spoken and figures[SPOKEN].words:
        caption = "The word error of the best among the first N hypotheses."
        yield _plot("Oracle word error against N", caption, lambda axes: _word_depths(axes, summary))
    if main:
        caption = "What refusing the least confident answers would buy. Dot: the threshold in use."
        yield _plot("Risk against coverage", caption, lambda axes: _risk(axes, main))
        caption = "On the diagonal, confidence means what it says. A larger dot holds more answers."
        yield _plot("Calibration", caption, lambda axes: _calibration(axes, main))
    if any(found.blame for found in figures.values()):
        caption = "The first stage that made the right answer impossible."
        yield _plot("Failures by stage", caption, lambda axes: _blame(axes, summary))
    if any(found.speed for found in figures.values()):
        caption = "Mean wall time for one question, with the models loaded."
        yield _plot("Time per stage", caption, lambda axes: _times(axes, summary))


def _plot(title: str, caption: str, draw: Callable[[Axes], None]) -> Plot:
    # The salt keeps the ids of one plot apart from the next one's, and the same on every run.
    with matplotlib.rc_context({**_STYLE, "svg.hashsalt": title}):
        figure = Figure((5.2, 3.1), layout="constrained")
        draw(figure.subplots())
        figure.legend(loc="outside upper left", ncols=5)
        text = io.StringIO()
        blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(text, format="svg", transparent=True, metadata=blank)
    return Plot(title, caption, text.getvalue()[text.getvalue().index("<svg") :])


def _stacked(
    axes: Axes, names: Sequence[str], parts: Mapping[str, tuple[str, Sequence[float]]], digits: int = 1
) -> None:
    ends = [0.0] * len(names)
    longest = max(map(sum, zip(*(sizes for _, sizes in parts.values()), strict=True)))
    for label, (colour, sizes) in parts.items():
        if any(sizes):
            bars = axes.barh(names, sizes, 0.6, ends, color=colour, label=label)
            labels = [
                f"{size:.{digits}f}" if size > (0.04 + 0.04 * digits) * longest else "" for size in sizes
            ]
            axes.bar_label(bars, labels, label_type="center", color="white" if colour != GREY else INK)
            ends = [end + size for end, size in zip(ends, sizes, strict=True)]
    margin = 0.5 + 0.4 * (len(names) == 1)
    axes.set_ylim(len(names) - 1 + margin, -margin)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)


def _verdicts(axes: Axes, answers: Mapping[str, Answers]) -> None:
    colours = {"right": GREEN, "no_answer": GREY, "wrong": RED, "error": PURPLE}
    parts = {
        verdict.replace("_", " "): (colour, [getattr(found, verdict) for found in answers.values()])
        for verdict, colour in colours.items()
    }
    _stacked(axes, list(answers), parts)
    axes.set(xlim=(0, 100), xlabel="% of cases")


def _blame(axes: Axes, summary: Summary) -> None:
    blames = [found.blame for found in summary.conditions.values()]
    parts = {
        stage: (_STAGE_COLOURS[stage], [blame.get(stage, 0) for blame in blames]) for stage in get_args(Stage)
    }
    _stacked(axes, list(summary.conditions), parts, digits=0)
    axes.set(xlabel="cases")
    axes.locator_params(axis="x", integer=True)


def _times(axes: Axes, summary: Summary) -> None:
    times = {name: found.speed.stage_ms for name, found in summary.conditions.items() if found.speed}
    stages = next(iter(times.values()))
    _stacked(axes, list(times), {s: (_STAGE_COLOURS[s], [ms[s] for ms in times.values()]) for s in stages})
    axes.set(xlabel="milliseconds")


def _noise_axis(axes: Axes, plan: RunPlan, label: str) -> list[str]:
    ticks = ["clean", *(f"{snr:g}" for snr in plan.snrs)]
    axes.set(xticks=range(len(ticks)), xticklabels=ticks, xlabel="signal-to-noise ratio, dB", ylabel=label)
    axes.grid(axis="y")
    return [SPOKEN, *map(noisy, plan.snrs)]


def _accuracy_in_noise(axes: Axes, answers: Mapping[str, Answers], plan: RunPlan) -> None:
    found = [answers[name] for name in _noise_axis(axes, plan, "% right")]
    lows, highs = zip(*(each.right_interval for each in found), strict=True)
    axes.fill_between(range(len(found)), lows, highs, color=ORANGE, alpha=0.15, linewidth=0)
    axes.plot([each.right for each in found], "o-", color=ORANGE, label=SPOKEN)
    if TYPED in answers:
        axes.axhline(answers[TYPED].right, color=BLUE, linestyle=":", label=TYPED)


def _words_in_noise(axes: Axes, summary: Summary, plan: RunPlan) -> None:
    found = [
        words for name in _noise_axis(axes, plan, "% word error") if (words := summary.conditions[name].words)
    ]
    axes.plot([words.word_error for words in found], "o-", color=ORANGE, label="chosen")
    axes.plot([words.oracle_error for words in found], "o--", color=GREY, label="oracle")
    axes.set_ylim(bottom=0)


def _depths(axes: Axes, answers: Mapping[str, Answers]) -> None:
    """Clean speech and the worst noise: more lines would hide one another."""
    names = [name for name, found in answers.items() if found.right_by_depth]
    for name, colour in zip(dict.fromkeys((names[0], names[-1])), (ORANGE, PURPLE), strict=False):
        chosen, oracle = answers[name].right_by_depth, answers[name].oracle_by_depth
        axes.plot(list(chosen), list(chosen.values()), "o-", color=colour, label=name, clip_on=False)
        axes.plot(list(oracle), list(oracle.values()), "--", color=colour, linewidth=1.2, clip_on=False)
        axes.set_xticks(list(chosen))
    low, high = axes.get_ylim()
    axes.set(xlabel="N", ylabel="% right", ylim=(max(0, low - 1), min(100, high + 1)))
    axes.grid(axis="y")


def _word_depths(axes: Axes, summary: Summary) -> None:
    if words := summary.conditions[SPOKEN].words:
        errors = words.oracle_error_by_depth
        axes.plot(list(errors), list(errors.values()), "o-", color=ORANGE, label=SPOKEN)
        axes.set(xticks=list(errors), xlabel="N", ylabel="% word error", ylim=(0, None))
        axes.grid(axis="y")


def _risk(axes: Axes, answers: Mapping[str, Answers]) -> None:
    for name, found in answers.items():
        coverage, risk = zip(*found.risk, strict=True)
        axes.plot(coverage, risk, "o-", markevery=[-1], color=_colour(name), label=name, clip_on=False)
    axes.set(xlim=(0, 100), xlabel="% of cases answered", ylabel="% of answers wrong")
    axes.set_ylim(0, max(1, axes.get_ylim()[1]))
    axes.grid(axis="y")


def _calibration(axes: Axes, answers: Mapping[str, Answers]) -> None:
    axes.plot([0, 1], [0, 1], color=GREY, linewidth=1)
    for name, found in answers.items():
        confidence, right, sizes = zip(*found.calibration, strict=True)
        areas = [14 + 200 * size / sum(sizes) for size in sizes]
        axes.scatter(confidence, right, areas, color=_colour(name), alpha=0.7, linewidths=0, clip_on=False)
        axes.plot([], [], "o", color=_colour(name), label=name)
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="confidence", ylabel="share right")
    axes.grid()


def _colour(condition: str) -> str:
    return BLUE if condition == TYPED else ORANGE
