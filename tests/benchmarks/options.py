"""OFVI on the inventory task: its speed against NumPy, and its curves against reference values."""

import sqlite3
import time
from contextlib import closing
from statistics import median

import numpy as np
from threadpoolctl import threadpool_limits

import inventory_peer
from product import RESULT, THREADS, heading, row, run, train

ITERATIONS = [1, 2, 3, 5, 10, 20, 30]
# From an independent implementation of the same task and settings.
REFERENCE = {
    ("Primitives", "expected_return"): [-3800, -3095, -2739, -2445, -2427, -2364, -2354],
    ("Wait", "expected_return"): [-3636, -2923, -2667, -2395, -2376, -2370, -2387],
    ("Wait", "primitive_return"): [-2719, -2631, -2533, -2400, -2376, -2381, -2371],
    ("Rule", "expected_return"): [-2293, -2294, -2305, -2324, -2349, -2366, -2354],
    ("Rule", "primitive_return"): [-2375, -2395, -2374, -2362, -2361, -2377, -2349],
    ("Primitives", "estimated_return"): [-6832, -6559, -6261, -5646, -4178, -2616, -2072],
    ("Wait", "estimated_return"): [-6692, -5336, -4626, -3837, -2808, -2159, -1914],
    ("Rule", "estimated_return"): [-3387, -2482, -2311, -2218, -2023, -1842, -1795],
}


def time_peer(arm, by_parts, count):
    weights = np.zeros((inventory_peer.PERIODS, 43))
    weights[:, 0] = -7000
    seconds = []
    with threadpool_limits(1):  # Its threads take a period each.
        for iteration in range(count):
            start = time.perf_counter()
            weights = inventory_peer.iterate(weights, arm, iteration, by_parts, THREADS)
            seconds.append(time.perf_counter() - start)
    return median(seconds), weights[0, 0]


def options():
    heading("An inventory iteration", "arm", "ms", "against NumPy", "with our shortcut",
            "tenth value, ours", "NumPy")
    ours = run("options_benchmark").json
    for arm in ("Primitives", "Wait", "Rule"):
        seconds = median(ours[arm]["seconds"])
        plain, _ = time_peer(arm, False, 3)
        tuned, value = time_peer(arm, True, len(ours[arm]["seconds"]))
        row(arm, f"{1000 * seconds:.1f}", f"{plain / seconds:.0f}x", f"{tuned / seconds:.1f}x",
            f"{ours[arm]['value']:.0f}", f"{value:.0f}")


def tolerance(arm, metric, iteration):
    if metric == "estimated_return":
        return 200
    return 300 if arm == "Wait" and iteration <= 2 else 130


def inventory():
    """Ends with an error if a mean is further from its reference than eight runs allow."""
    seconds = train("--env inventory").seconds
    heading(f"Inventory under `quick`, in {seconds:.0f} s", "arm", "metric", *ITERATIONS,
            "largest gap")
    misses = []
    with closing(sqlite3.connect(RESULT)) as result:
        for (arm, metric), expected in REFERENCE.items():
            means = dict(result.execute(
                "SELECT iteration, avg(value) FROM metrics JOIN arms USING (arm) "
                "WHERE name = ? AND metric = ? GROUP BY 1", (arm, metric)))
            gaps = {at: abs(means[at] - value) for at, value in zip(ITERATIONS, expected)}
            row(arm, metric, *(f"{means[at]:.0f}" for at in ITERATIONS), f"{max(gaps.values()):.0f}")
            misses += [(arm, metric, at) for at, gap in gaps.items()
                       if gap > tolerance(arm, metric, at)]
    if misses:
        raise SystemExit(f"Out of tolerance: {misses}")
