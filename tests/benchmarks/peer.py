"""PFQI on a scikit-learn style forest or on ranger, as a competent user would write it."""

import itertools
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np


class Batch:
    """The batch and targets that iteration_benchmark dumps, with the facts that it prints."""

    def __init__(self, path, facts):
        size, controls = facts["state_size"], len(facts["levels"])
        table = np.fromfile(path).reshape(facts["transitions"], -1)
        states, nexts, inputs, rest = np.split(table, np.cumsum([size, size, controls]), axis=1)
        # intelex does not split values as small as trading's, and scale changes nothing else.
        spread = np.where(states.std(axis=0) > 0, states.std(axis=0), 1)
        states, nexts = states / spread, nexts / spread
        rest[:, [1, 3]] /= rest[:, 3].std()
        self.states, self.nexts, self.controls = (
            np.ascontiguousarray(part, np.float32) for part in (states, nexts, inputs))
        self.actions, self.rewards, terminal, self.targets = rest.T.copy()
        self.live = terminal == 0
        self.grid = np.array(list(itertools.product(*facts["levels"])), np.float32)


class PerAction:
    """One forest for each action."""

    def __init__(self, batch, make_forest):
        self.batch, self.make_forest = batch, make_forest
        self.rows = [np.flatnonzero(batch.actions == a) for a in np.unique(batch.actions)]
        self.states = [batch.states[rows] for rows in self.rows]
        self.nexts = [batch.nexts[rows] for rows in self.rows]

    def fit(self, targets):
        self.forests = [self.make_forest().fit(states, targets[rows])
                        for states, rows in zip(self.states, self.rows)]

    def held(self):
        values = np.empty(len(self.batch.nexts))
        for forest, rows, nexts in zip(self.forests, self.rows, self.nexts):
            values[rows] = forest.predict(nexts)
        return values

    def best(self):
        return np.max([forest.predict(self.batch.nexts) for forest in self.forests], axis=0)


class Joint:
    """One forest on state and control."""

    def __init__(self, batch, make_forest):
        self.make_forest, self.choices = make_forest, len(batch.grid)
        self.taken = np.hstack([batch.states, batch.controls])
        self.kept = np.hstack([batch.nexts, batch.controls])
        self.every = np.hstack([np.repeat(batch.nexts, self.choices, axis=0),
                                np.tile(batch.grid, (len(batch.nexts), 1))])

    def fit(self, targets):
        self.forest = self.make_forest().fit(self.taken, targets)

    def held(self):
        return self.forest.predict(self.kept)

    def best(self):
        return self.forest.predict(self.every).reshape(-1, self.choices).max(axis=1)


def forest_maker(regressor, facts, threads):
    return lambda: regressor(n_estimators=facts["trees"], min_samples_split=facts["min_split"],
                             min_samples_leaf=facts["min_leaf"], max_features=1.0, n_jobs=threads)


def time_iterations(regressor, batch, facts, k, count, threads):
    """The seconds of each of `count` iterations from the batch's targets."""
    q = (Joint if facts["joint"] else PerAction)(batch, forest_maker(regressor, facts, threads))
    targets, seconds = batch.targets, []
    for j in range(1, count + 1):
        start = time.perf_counter()
        q.fit(targets)
        targets = batch.rewards + facts["gamma"] * batch.live * (q.held() if j % k else q.best())
        seconds.append(time.perf_counter() - start)
    return seconds


def time_ranger(batch, facts, k, count, threads):
    """The same in R, where an iteration of each kind is timed once and stands for the others."""
    forests = np.zeros_like(batch.actions) if facts["joint"] else batch.actions
    q = (Joint if facts["joint"] else PerAction)(batch, None)
    taken, kept, every = ((q.taken, q.kept, q.every) if facts["joint"] else
                          (batch.states, batch.nexts, batch.nexts))
    with tempfile.TemporaryDirectory() as folder:
        for name, values in dict(taken=taken, kept=kept, every=every, forests=forests,
                                 targets=batch.targets).items():
            values.astype(float).tofile(Path(folder, name))
        arguments = [folder, taken.shape[1], facts["trees"], facts["min_split"], threads]
        held, best = map(float, subprocess.check_output(
            ["Rscript", Path(__file__).with_name("ranger.R"), *map(str, arguments)]).split())
    return [held if j % k else best for j in range(1, count + 1)]
