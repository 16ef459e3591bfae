"""What the product learns: against the published figures, and `quick` against exact mode."""

import functools
import sqlite3
from collections import defaultdict
from contextlib import closing
from statistics import mean

from scipy import stats

from product import PAPER_TASKS, RESULT, SEEDS, heading, row, run, train

CARTPOLE = "--k 1,2,4,8 --runs 5"
# What else `quick` spares on a task.
THOROUGH = {"acrobot": "--regrow-every 32",
            **dict.fromkeys(["lunar-lander", "swimmer", "hopper"], "--judge-episodes 128")}


@functools.cache
def final_metrics(task, preset, settings):
    """Trains, and returns values[metric][k]: a list with the final value of each run."""
    train("--env", task, "--preset", preset, settings, "--judge index")
    values = defaultdict(lambda: defaultdict(list))
    with closing(sqlite3.connect(RESULT)) as result:
        for metric, k, value, _ in result.execute(
                "SELECT metric, persistence, value, max(iteration) FROM metrics JOIN arms "
                "USING (arm) GROUP BY metric, arm, run ORDER BY arm, run"):
            values[metric][k].append(value)
    return values


def selections(values):
    """The k that each run selects."""
    index = values["selection_index"]
    return [max(zip(run, index), key=lambda pair: pair[0])[1] for run in zip(*index.values())]


def selected_returns(values):
    return [values["expected_return"][k][run] for run, k in enumerate(selections(values))]


def interval(samples):
    half = stats.t.ppf(0.975, len(samples) - 1) * stats.sem(samples)
    return f"{mean(samples):.4g} ± {half:.3g}"


def cartpole():
    heading("Cartpole, five runs", "preset", "k", "expected return", "estimated return",
            "residual", "B_k", "selected")
    for preset in ("paper", "quick"):
        values = final_metrics("cartpole", preset, CARTPOLE)
        for k, returns in values["expected_return"].items():
            row(preset, k, interval(returns), f"{mean(values['estimated_return'][k]):.1f}",
                f"{mean(values['bellman_residual'][k]):.2f}",
                f"{mean(values['selection_index'][k]):.1f}", selections(values).count(k))


def paired():
    """Both sides have the same batches and starts."""
    heading("The return of the k that each run selects", "task", "settings", "quick", "exact",
            "difference", "k, quick", "k, exact")
    for task, settings in [
        ("cartpole", CARTPOLE),
        ("mountain-car", "--k 2,8,32 --runs 5 --iterations 128 --episodes 100"),
        ("pendulum", "--k 1,2,4,8 --runs 5"),
        ("acrobot", "--k 2,4,8 --runs 5 --iterations 96 --episodes 50"),
    ]:
        quick, exact = (final_metrics(task, preset, settings) for preset in ("quick", "paper"))
        ours, theirs = selected_returns(quick), selected_returns(exact)
        row(task, f"`{settings}`", interval(ours), interval(theirs),
            interval([a - b for a, b in zip(ours, theirs)]),
            *(" ".join(map(str, selections(values))) for values in (quick, exact)))


def advised_return(task, seed, settings):
    """On the judge's fresh starts. The tables' episodes have no part in the advice."""
    few = "" if task == "trading" else "--pair-episodes 1 --evaluation-episodes 1 --final-episodes 1"
    train("--env", task, "--seed", seed, "--runs 1", settings, few)
    return run("pfqi", "report --json", RESULT).json["recommendation"]["return"]["mean"]


def advice():
    heading("What the advice earns", "task", "`quick`", "with no draft", "difference")
    for task in PAPER_TASKS:
        thorough = "--draft-percent 100 --checkpoints 16 " + THOROUGH.get(task, "")
        ours, theirs = ([advised_return(task, seed, settings) for seed in SEEDS]
                        for settings in ("", thorough))
        row(task, interval(ours), interval(theirs), interval([a - b for a, b in zip(ours, theirs)]))
