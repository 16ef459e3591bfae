"""Reading a large log against pandas, and exported policies in onnxruntime."""

import io
import time
from statistics import median

import numpy as np
import onnx
import onnxruntime
import pandas as pd

from product import RESULT, SCRATCH, heading, row, run, train
from twin import timed_training

LOG = SCRATCH / "log.csv"


def export_batch(*arguments):
    train(*arguments, "--k 1 --runs 1 --iterations 1 --trees 1 --judge index")
    run("pfqi", "export", RESULT, "--force --what batch --out", LOG)


def pandas_seconds():
    start = time.perf_counter()
    pd.read_csv(LOG)
    return time.perf_counter() - start


def loading():
    heading("Reading a log with `pfqi inspect`", "batch", "rows", "seconds", "against pandas",
            "peak memory, in batches")
    for task, episodes in [("cartpole", 45_000), ("mountain-car", 4000)]:
        export_batch("--env", task, "--episodes", episodes)
        pairs = [(run("pfqi", "inspect --json", LOG), pandas_seconds()) for _ in range(5)]
        facts = pairs[0][0].json
        states = facts["transitions"] + facts["episodes"]
        megabytes = (8 * states * facts["state_size"] + 24 * facts["transitions"]) / 1e6
        row(task, f"{facts['transitions']:,}", f"{median(ours.seconds for ours, _ in pairs):.2f}",
            f"{median(theirs / ours.seconds for ours, theirs in pairs):.2f}x",
            f"{pairs[0][0].peak_megabytes / megabytes:.1f}")


REWARD, ERROR = "-abs(next(error))", "error=TEMP-TEMP_SP"


def write_historian(rows):
    random = np.random.default_rng(1)
    walks = {name: (50 + random.normal(0, 0.01, rows).cumsum()).round(3)
             for name in ("TEMP", "JACKET", "FLOW", "TEMP_SP")}
    pd.DataFrame({"time": pd.date_range("2026-01-01", periods=rows, freq="30s"), **walks,
                  "action": 25 * random.integers(5, size=rows)}).to_csv(LOG, index=False)


def pandas_historian_seconds():
    start = time.perf_counter()
    log = pd.read_csv(LOG, parse_dates=["time"]).sort_values("time")
    episode = (log.time.diff() != log.time.diff().median()).cumsum()
    log["error"] = log.TEMP - log.TEMP_SP
    log["reward"] = -log.error.groupby(episode).shift(-1).abs()
    log.dropna()
    return time.perf_counter() - start


def historian():
    heading("A million rows with a time column and two formulas", "seconds", "against pandas")
    write_historian(1_000_000)
    pairs = [(run("pfqi", "inspect --json", LOG, f"--reward={REWARD} --derive {ERROR}").seconds,
              pandas_historian_seconds()) for _ in range(5)]
    row(f"{median(ours for ours, _ in pairs):.2f}",
        f"{median(theirs / ours for ours, theirs in pairs):.2f}x")


def write_spring(rows, actions, label):
    """Random pushes on a damped spring, in episodes of 100 steps."""
    random = np.random.default_rng(2)
    episodes = rows // 100
    state, steps = random.uniform(-1, 1, (4, episodes)), []
    for _ in range(100):
        action = random.integers(actions, size=episodes)
        x, v, lag, wind = state
        steps.append(np.c_[np.arange(episodes), state.T, action, -(x + 0.1 * v) ** 2])
        state = np.array([x + 0.1 * v, 0.95 * v - 0.05 * x + 0.4 * action / (actions - 1) - 0.2 + 0.02 * wind,
                          0.9 * lag + 0.1 * x, 0.95 * wind + random.normal(0, 0.05, episodes)])
    log = pd.DataFrame(np.stack(steps, 1).reshape(rows, -1),
                       columns="episode x v lag wind action reward".split())
    log.action = log.action.astype(int).map(label)
    log.to_csv(LOG, index=False, float_format="%.5g")


def words():
    heading("A log of 30,000 rows with 1,024 actions", "actions", "seconds", "return in the twin")
    for name, label, flags in [("numbers", int, "--action-bins 1024"),
                               ("words", lambda action: f"mode{action * 77 % 1024}", "")]:
        write_spring(30_000, 1024, label)
        seconds = train("--data", LOG, flags).seconds
        earned = run("pfqi", "report --json", RESULT).json["recommendation"]["return"]
        row(name, f"{seconds:.1f}", f"{earned['mean']:.2f} ± {earned['ci95']:.2f}")


def million():
    heading("A log of a million rows", "first checkpoint, s", "verdict, s", "peak MB")
    write_spring(1_000_000, 3, int)
    row(*(f"{figure:.1f}" for figure in timed_training(LOG)))


def runtime():
    heading("onnxruntime against `pfqi predict`, on 10,000 states", "task", "settings", "MB",
            "same action", "largest gap in Q")
    for task, settings in [("cartpole", "--k 1"), ("pendulum", "--k 2 --trees 30"),
                           ("walker2d", "--k 16 --trees 10"), ("cartpole", "--k 4 --regressor mlp"),
                           ("pendulum", "--k 2 --regressor mlp")]:
        export_batch("--env", task, "--episodes 600 --seed 2")
        states = pd.read_csv(LOG, float_precision="round_trip").filter(regex=r"^s\d")[:10_000]
        states.to_csv(LOG, index=False)
        train("--env", task, settings, "--runs 1 --judge index")
        model = SCRATCH / "policy.onnx"
        run("pfqi", "export", RESULT, "--force --out", model)
        onnx.checker.check_model(model, full_check=True)

        actions, q = onnxruntime.InferenceSession(model).run(None, {"state": states.to_numpy()})
        ours = pd.read_csv(io.StringIO(run("pfqi", "predict", RESULT, "--states", LOG).output),
                           dtype={"action": str}, float_precision="round_trip")
        labels = ours.columns[1:].str.removeprefix("q_")
        row(task, settings, f"{model.stat().st_size / 1e6:.1f}",
            f"{sum(labels[actions] == ours.action):,}",
            f"{np.abs(ours.iloc[:, 1:].to_numpy() - q).max():.1g}")
