"""The held-out error of our forest, against scikit-learn's with the same settings."""

import json

import numpy as np
from sklearn import datasets
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.model_selection import train_test_split

import peer
from product import SCRATCH, THREADS, heading, row, run

SEEDS = list(range(20))


def pfqi_targets(task):
    facts = run("iteration_benchmark", "--env", task, "--set k 2 --warm-up 64 --exact 1 --dump",
                SCRATCH / "batch").json
    batch = peer.Batch(SCRATCH / "batch", facts)
    return np.hstack([batch.states, batch.controls])[:8000], batch.targets[:8000]


def problems():
    yield "Friedman 1", datasets.make_friedman1(4000, noise=1, random_state=0)
    yield "Friedman 2", datasets.make_friedman2(4000, noise=50, random_state=0)
    yield "Friedman 3", datasets.make_friedman3(4000, noise=0.1, random_state=0)
    yield "diabetes", datasets.load_diabetes(return_X_y=True)
    yield "digits, as numbers", datasets.load_digits(return_X_y=True)
    yield "Cartpole's targets", pfqi_targets("cartpole")
    yield "Pendulum's targets", pfqi_targets("pendulum")


def accuracy():
    heading(f"Held-out mean squared error, over {len(SEEDS)} forests", "problem", "ours",
            "scikit-learn", "difference")
    for name, (x, y) in problems():
        x, queries, y, truth = train_test_split(x, y, test_size=0.5, random_state=0)
        problem = {"x": x.tolist(), "y": y.tolist(), "queries": queries.tolist(), "seeds": SEEDS}
        ours = run("regression_benchmark", stdin=json.dumps(problem)).json
        theirs = [ExtraTreesRegressor(min_samples_split=5, min_samples_leaf=2, n_jobs=THREADS,
                                      random_state=seed).fit(x, y).predict(queries)
                  for seed in SEEDS]
        errors = [np.mean((np.array(predictions) - truth) ** 2) for predictions in (ours, theirs)]
        row(name, *(f"{error:.4g}" for error in errors), f"{errors[0] / errors[1] - 1:+.1%}")
