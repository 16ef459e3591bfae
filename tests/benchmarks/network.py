"""The network against scikit-learn's MLPRegressor, with the same layers, epochs and mini-batches."""

import json
import time
import warnings
from statistics import median

import numpy as np
from sklearn.datasets import make_friedman1
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor
from threadpoolctl import threadpool_limits

from product import THREADS, heading, row, run

HELD_OUT = 2000


def fit_peer(x, y, epochs, threads):
    peer = MLPRegressor(hidden_layer_sizes=(64, 64), batch_size=200, max_iter=epochs, alpha=0,
                        learning_rate_init=0.005, n_iter_no_change=epochs, random_state=0)
    with threadpool_limits(threads):
        start = time.perf_counter()
        peer.fit(x, y)
        return time.perf_counter() - start, peer


def network():
    """The peer gets standardised floats, and the better of one thread and two. Ours uses one."""
    warnings.simplefilter("ignore", ConvergenceWarning)
    heading("A fit of the network", "rows", "features", "epochs", "ms", "against scikit-learn",
            "held-out error, ours", "scikit-learn")
    for rows, features, epochs in [(1000, 5, 20), (9000, 8, 5), (90_000, 17, 2), (25_000, 62, 2)]:
        x, y = make_friedman1(rows + HELD_OUT, features, random_state=0)
        x, y = (((part - part.mean(0)) / part.std(0)).astype(np.float32) for part in (x, y))
        ours = run("network_benchmark", stdin=json.dumps({
            "x": x[:rows].tolist(), "y": y[:rows].tolist(), "queries": x[rows:].tolist(),
            "epochs": epochs})).json
        fits = [[fit_peer(x[:rows], y[:rows], epochs, threads) for _ in range(5)]
                for threads in (1, THREADS)]
        theirs = min(median(seconds for seconds, _ in each) for each in fits)
        errors = [np.mean((predicted - y[rows:]) ** 2)
                  for predicted in (ours["predictions"], fits[0][0][1].predict(x[rows:]))]
        seconds = median(ours["seconds"])
        row(f"{rows:,}", features, epochs, f"{1000 * seconds:.1f}", f"{theirs / seconds:.1f}x",
            *(f"{error:.3f}" for error in errors))
