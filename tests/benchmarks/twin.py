"""What the twin's advice is worth in true plants, what it loses as a judge, and what it costs.

It also runs alone, with only NumPy: `twin.py [SECTION]... [--seeds 1,2,3]`.
"""

import csv
import ctypes
import functools
import itertools
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import mean, median
from subprocess import check_call
from typing import NamedTuple

import numpy as np

from product import (CLASSIC_TASKS, RESULT, SCRATCH, SEEDS, STUDIES, THREADS, heading, row, run,
                     run_sections, train)
from twin_plants import PLANTS

LOG = SCRATCH / "plant.csv"
STUDY = STUDIES / "twin.toml"
GAMMA, HORIZON = 0.99, 300  # The product's own, for a log.
HARM = 0.1


class Kind(NamedTuple):
    """A way to record a log."""

    episode_length: int | None  # None for one unbroken record.
    random_share: float


KINDS = {"random": Kind(100, 1), "mixed": Kind(300, 0.1), "record": Kind(None, 0.1),
         "controller": Kind(300, 0)}

DRIVER = """
#include <cstring>
#include <vector>
#include "advised.hpp"
namespace policy = pfqi_advised;
static std::vector<policy::Controller> fleet;
extern "C" void decide(const double* readings, int count, bool first, double* controls) {
  if (first) fleet = std::vector<policy::Controller>(count);
  for (policy::Controller& each : fleet) {
    policy::State state;
    std::memcpy(state.data(), readings, sizeof state);
    readings += state.size();
    *controls++ = policy::controls[each.step(state)][0];
  }
}
"""


def overrides(plant, share, random):
    """Yields a random action, in bursts of 1 to 5 steps, for this share of the time; else None."""
    while True:
        action = random.integers(plant.actions) if random.random() < share else None
        yield from itertools.repeat(action, random.integers(1, 6))


def transitions(plant, kind, random):
    """Yields the rows of an endless log."""
    present = plant.controller(plant.PRESENT)
    override = overrides(plant, kind.random_share, random)
    for episode in itertools.count():
        state = plant.start(1, random)
        readings = plant.read(state, random)
        for _ in itertools.islice(itertools.count(), kind.episode_length):
            forced = next(override)
            action = present(readings) if forced is None else np.array([forced])
            state, reward, ended = plant.step(state, action, random)
            following = plant.read(state, random)
            yield [episode, action[0], reward[0], int(ended[0]), *readings[0], *following[0]]
            readings = following
            if ended[0]:
                break


def write_log(plant, kind, seed, rows=6000):
    with LOG.open("w", newline="") as file:
        log = csv.writer(file)
        log.writerow(["episode", "action", "reward", "terminated", *plant.sensors,
                      *(f"next_{sensor}" for sensor in plant.sensors)])
        log.writerows(itertools.islice(transitions(plant, kind, np.random.default_rng(seed)), rows))


@functools.cache
def origins(plant, running, count):
    """Where episodes start or, if the plant is `running`, where its own controller keeps it."""
    random = np.random.default_rng(count)
    state, present = plant.start(count, random), plant.controller(plant.PRESENT)
    for _ in range(HORIZON if running else 0):
        state = plant.step(state, present(plant.read(state, random)), random)[0]
    return state


def play(plant, choose, running, count=400):
    """The mean discounted return. Every policy meets the same starts and the same noise."""
    random = np.random.default_rng([count, 1])
    state, weights, total = origins(plant, running, count), np.ones(count), 0
    for _ in range(HORIZON):
        state, reward, ended = plant.step(state, choose(plant.read(state, random)), random)
        total += weights @ reward
        weights *= GAMMA * ~ended
    return total / count


def best_parameters(plant, running):
    """By the cross-entropy method, on other episodes than those that give the scores."""
    random = np.random.default_rng(0)
    low, high = np.transpose(plant.RANGES)
    trials = random.uniform(low, high, (60, len(low)))
    for _ in range(8):
        returns = [play(plant, plant.controller(trial), running, 50) for trial in trials]
        elite = trials[np.argsort(returns)[::-1][:10]]
        trials = np.vstack([elite, random.normal(elite.mean(0), elite.std(0), (40, len(low)))])
    return elite[0]


@functools.cache
def scale(plant, running):
    """Turns a return into a score: 0 for the uniform policy, and 1 for the best rule found."""
    random = np.random.default_rng(0)
    uniform = play(plant, lambda readings: random.integers(plant.actions, size=len(readings)), running)
    best = play(plant, plant.controller(best_parameters(plant, running)), running)
    return lambda earned: (earned - uniform) / (best - uniform)


def exported_controller():
    """The header of RESULT's advice, for one call of `play`."""
    folder = Path(tempfile.mkdtemp(dir=SCRATCH))  # A library is loaded only once from each path.
    run("pfqi", "export", RESULT, "--out", folder / "advised.hpp")
    (folder / "driver.cpp").write_text(DRIVER)
    check_call(["g++", "-std=c++17", "-O1", "-fPIC", "-shared", "-fno-gnu-unique",
                "-o", "driver.so", "driver.cpp"], cwd=folder)
    decide = ctypes.CDLL(str(folder / "driver.so")).decide
    array = np.ctypeslib.ndpointer(np.float64, flags="C")
    decide.argtypes = [array, ctypes.c_int, ctypes.c_bool, array]
    steps = itertools.count()

    def choose(readings):
        controls = np.empty(len(readings))
        decide(np.ascontiguousarray(readings), len(readings), next(steps) == 0, controls)
        return controls.round().astype(int)
    return choose


def report():
    return run("pfqi", "report --json", RESULT).json


class Case(NamedTuple):
    verdict: str
    before: float
    after: float  # What an owner who follows the verdict gets.
    overclaim: float | None


def follow_advice(plant, kind, seed):
    write_log(plant, kind, seed)
    train("--data", LOG)
    advice = report()["recommendation"]
    running = kind.episode_length is None
    score = scale(plant, running)
    before = 0 if kind.random_share == 1 else score(play(plant, plant.controller(plant.PRESENT), running))
    if advice["verdict"] in ("keep", "unproven"):
        return Case(advice["verdict"], before, before, None)
    after = score(play(plant, exported_controller(), running))
    claim = advice["return"]
    return Case(advice["verdict"], before, after, score(claim["mean"]) - after if claim else None)


def twin():
    heading("Following the advice on a log of 6,000 rows", "plant", "log", "seed", "verdict",
            "score before", "score after", "claimed, less true")
    cases = {name: [] for name in KINDS}
    for plant, name, seed in itertools.product(PLANTS, KINDS, SEEDS):
        case = follow_advice(plant, KINDS[name], seed)
        cases[name].append(case)
        row(plant.name, name, seed, case.verdict, f"{case.before:.2f}", f"{case.after:.2f}",
            "" if case.overclaim is None else f"{case.overclaim:+.2f}")

    heading("By kind of log", "log", "harmed", "mean score before", "mean score after",
            "median error of a claim")
    for name, own in [*cases.items(), ("all", sum(cases.values(), []))]:
        errors = [abs(case.overclaim) for case in own if case.overclaim is not None]
        row(name, f"{sum(case.after < case.before - HARM for case in own)} of {len(own)}",
            f"{mean(case.before for case in own):.2f}", f"{mean(case.after for case in own):.2f}",
            f"{median(errors):.2f}" if errors else "")


def twin_judge():
    heading("The share of the best pair's lead that each judge loses", "task", "twins that pass",
            "twin", "B_k")
    twins = {}

    def summarize(name, tasks):
        own = [each for task in tasks for each in twins[task]]
        row(name, f"{sum(each['passed'] for each in own)} of {len(own)}",
            *(f"{mean(each['losses'][judge] for each in own):.3f}" for judge in ("twin", "index")))

    for task in [*CLASSIC_TASKS, "lunar-lander", "hopper"]:
        for seed in SEEDS:
            train(STUDY, "--env", task, "--seed", seed)
            twins.setdefault(task, []).append(report()["twin"])
        summarize(task, [task])
    summarize("the four classic tasks", CLASSIC_TASKS)
    summarize("all six", list(twins))


def has_checkpoint():
    try:
        with closing(sqlite3.connect(f"{RESULT.as_uri()}?mode=ro", uri=True)) as result:
            return bool(result.execute("SELECT 1 FROM metrics LIMIT 1").fetchall())
    except sqlite3.OperationalError:
        return False


def timed_training(log):
    """The seconds to the first checkpoint in the file and to the verdict, and the peak memory."""
    RESULT.unlink(missing_ok=True)
    with ThreadPoolExecutor() as pool:
        start = time.perf_counter()
        training = pool.submit(train, "--data", log, "--threads", THREADS)
        while not (training.done() or has_checkpoint()):
            time.sleep(0.05)
        first = time.perf_counter() - start
    return first, training.result().seconds, training.result().peak_megabytes


def twin_time():
    heading("From a log to its verdict", "plant", "log", "rows", "first checkpoint, s", "verdict, s",
            "peak MB")
    for plant, name, rows in itertools.product(PLANTS, ("random", "mixed"), (6000, 60_000)):
        trials = []
        for seed in SEEDS:
            write_log(plant, KINDS[name], seed, rows)
            trials.append(timed_training(LOG))
        first, verdict, megabytes = np.median(trials, axis=0)
        row(plant.name, name, f"{rows:,}", f"{first:.1f}", f"{verdict:.1f}", f"{megabytes:.0f}")


SECTIONS = [twin, twin_judge, twin_time]

if __name__ == "__main__":
    run_sections(SECTIONS, [twin])
