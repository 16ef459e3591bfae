"""An iteration of OFVI on the inventory task in NumPy, on arrays of states, executions and actions.

It shares each path of demands among the options, as the product does. With `by_parts` it also uses
the product's shortcut, that an order changes only two parts of V.
"""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

PERIODS, STATES, EXECUTIONS, GAMMA, CAPACITY = 24, 200, 5, 0.9, 500
COSTS = np.array([1, 3, 1, 2, 0.5, 1, 1, 1])
DEVIATIONS = np.array([2, 1, 2, 3, 2, 2, 1, 2])
MEANS = np.array([16, 10, 20, 4, 10, 9, 20, 16]) / 2 * (1 + np.cos(
    np.pi * (np.arange(2 * PERIODS)[:, None] - 2 * np.array([1, 3, 7, 10, 8.5, 12, 1, 5.5])) / 12))
LEVELS = np.array([10, 25, 50, 100, 200])
QUANTITIES = 25.0 * np.arange(1, 21)


def features(x):
    total = x.sum(-1, keepdims=True)
    parts = [total * 0 + 100, np.maximum(total - 300, 0), np.maximum(total - 400, 0),
             *(np.minimum(x, level) for level in LEVELS)]
    return np.concatenate(parts, -1) / 100


def of_total(w, total):
    return w[0] + w[1] / 100 * np.maximum(total - 300, 0) + w[2] / 100 * np.maximum(total - 400, 0)


def of_stocks(w, x):
    """Each commodity's part of V; the commodity is the last axis."""
    return sum(np.minimum(x, level) * each for level, each in zip(LEVELS, w[3:].reshape(5, 8) / 100))


def value(w, x):
    return of_total(w, x.sum(-1)) + of_stocks(w, x).sum(-1)


def sell(x, demand):
    unmet = np.maximum(demand - x, 0).sum(-1)
    return np.maximum(x - demand, 0), -(2 * (unmet > 0) + 10 * unmet)


def primitives(w, x, demand, by_parts):
    left, reward = sell(x, demand)
    total = left.sum(-1)[..., None, None]
    added = np.minimum(QUANTITIES[:, None], CAPACITY - total)
    if by_parts:
        parts = of_stocks(w, left)[..., None, :]
        future = (parts.sum(-1, keepdims=True) - parts + of_stocks(w, left[..., None, :] + added)
                  + of_total(w, total + added))
    else:
        future = value(w, left[..., None, None, :] + added[..., None] * np.eye(8))
    orders = GAMMA * future.mean(1) - (8 + COSTS * QUANTITIES[:, None])
    return reward.mean(1) + np.maximum(orders.max((1, 2)), GAMMA * value(w, left).mean(1))


def waits(weights, period, x, demands):
    stocks = np.maximum(x - demands.cumsum(0), 0)
    _, rewards = sell(np.concatenate([np.broadcast_to(x, stocks[:1].shape), stocks[:-1]]), demands)
    discounts = GAMMA ** np.arange(PERIODS)[:, None, None]
    worth = (discounts * rewards).cumsum(0) + GAMMA * discounts * np.stack(
        [value(weights[(period + t + 1) % PERIODS], stocks[t]) for t in range(PERIODS)])
    levels = QUANTITIES - 25
    stops = (stocks[:-1, ..., None] > levels).sum(0, dtype=np.int8)
    q = np.take_along_axis(worth[..., None, None], stops[None], 0)[0].mean(1)
    return np.where(x[:, 0, :, None] > levels, q, -np.inf).max((1, 2))


def rules(weights, period, x, demands):
    x, earned, q = np.broadcast_to(x, demands[0].shape), 0, []
    for t, demand in enumerate(demands):
        now = (period + t) % PERIODS
        lacking = MEANS[now:now + 2].sum(0) - x
        item = lacking.argmax(-1)
        stock = np.take_along_axis(x, item[..., None], -1)[..., 0]
        lots = np.minimum(np.ceil((MEANS[now:now + 6].sum(0)[item] - stock) / 25),
                          np.floor((CAPACITY - x.sum(-1)) / 25))
        quantity = 25 * np.maximum(lots, 0) * (lacking.max(-1) > 0)
        x, reward = sell(x, demand)
        x += quantity[..., None] * (item[..., None] == np.arange(8))
        earned = earned + GAMMA ** t * (reward - (quantity > 0) * (8 + COSTS[item] * quantity))
        if t + 1 in (2, 4, 8, 16):
            q.append((earned + GAMMA ** (t + 1) * value(weights[(now + 1) % PERIODS], x)).mean(1))
    return np.max(q, 0)


def iterate(weights, arm, iteration, by_parts, threads):
    def fit(period):
        random = np.random.default_rng([iteration, period])
        shares = random.exponential(size=(STATES, 8))
        x = random.uniform(0, CAPACITY, (STATES, 1)) * shares / shares.sum(1, keepdims=True)
        steps = {"Primitives": 1, "Wait": PERIODS, "Rule": 16}[arm]
        demands = np.maximum(MEANS[period:period + steps, None, None]
                             + DEVIATIONS * random.standard_normal((steps, STATES, EXECUTIONS, 8)), 0)
        targets = primitives(weights[(period + 1) % PERIODS], x[:, None], demands[0], by_parts)
        if arm != "Primitives":
            options = waits if arm == "Wait" else rules
            targets = np.maximum(targets, options(weights, period, x[:, None], demands))
        f = features(x)
        return np.linalg.solve(f.T @ f + np.diag([0] + 42 * [0.01]), f.T @ targets)

    with ThreadPoolExecutor(threads) as pool:
        return np.array(list(pool.map(fit, range(PERIODS))))
