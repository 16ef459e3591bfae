"""Gymnasium environments through the bridge. It also runs alone, with Gymnasium, like twin.py."""

import random
import sys
import time
from statistics import median

import gymnasium
import numpy as np

from product import RESULT, THREADS, heading, row, run, run_sections, train


def plain_seconds(name, steps):
    """A loop of random actions that keeps nothing."""
    env = gymnasium.make(name)
    space = env.action_space
    choices = (list(range(space.n)) if isinstance(space, gymnasium.spaces.Discrete)
               else [space.low, np.zeros_like(space.low), space.high])
    actions, ended = random.choices(choices, k=steps), True
    start = time.perf_counter()
    for seed, action in enumerate(actions):
        if ended:
            env.reset(seed=seed)
        _, _, terminated, truncated, _ = env.step(action)
        ended = terminated or truncated
    return time.perf_counter() - start


def bridge():
    heading("Time through the bridge, as a multiple of a plain Python loop's on one core", "environment",
            "threads", "collecting", "evaluating")
    for name in ["CartPole-v1", "Acrobot-v1", "Pendulum-v1"]:
        for threads in (1, THREADS):
            trials = [run("outside_benchmark", name, sys.executable, threads).json for _ in range(3)]
            row(name, threads, *(
                f"{median(each[job]['seconds'] / plain_seconds(name, each[job]['steps']) for each in trials):.2f}"
                for job in ("collect", "evaluate")))


def same_cartpole():
    heading("Expected returns at the settings of our own Cartpole", "simulator", *(f"k = {2**n}" for n in range(5)))
    settings = "--horizon 512 --gamma 0.9974905699336811 --episodes 400 --sampling-persistence 1 " \
               "--iterations 512 --trees 100 --runs 5 --checkpoints 16 --evaluation-episodes 1 --pair-episodes 0"
    for source in ["--env cartpole", f"--gym CartPole-v1 --python {sys.executable}"]:
        train(source, settings, "--final-episodes 50 --judge index")
        row(source.split()[1], *("{mean:.1f} ± {ci95:.1f}".format(**arm["expected_return"])
                                 for arm in run("pfqi", "report --json", RESULT).json["arms"]))


SECTIONS = [bridge, same_cartpole]

if __name__ == "__main__":
    run_sections(SECTIONS, SECTIONS)
