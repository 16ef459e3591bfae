"""The time of an iteration, against scikit-learn, scikit-learn-intelex and ranger on the same batch."""

from dataclasses import dataclass
from functools import partial
from statistics import geometric_mean, mean, median

import sklearn.ensemble
import sklearnex.ensemble

import peer
import twin
from product import SCRATCH, THREADS, heading, row, run

PEERS = {"scikit-learn": partial(peer.time_iterations, sklearn.ensemble.ExtraTreesRegressor),
         "intelex": partial(peer.time_iterations, sklearnex.ensemble.ExtraTreesRegressor),
         "ranger": peer.time_ranger}
DUMP = SCRATCH / "batch"


@dataclass
class Case:
    name: str
    source: str
    k: int
    trees: int
    held_back: bool = False  # Never looked at while tuning.

    @property
    def iterations(self):
        return max(self.k, 5)

    def typical(self, seconds):
        """The mean over k iterations, from the median of each kind."""
        held = [s for j, s in enumerate(seconds, 1) if j % self.k] or [0]
        return ((self.k - 1) * median(held) + median(seconds[self.k - 1::self.k])) / self.k

    def ours(self, *arguments, repeats=3):
        """The facts of the case, and the median over repeats of an iteration's seconds."""
        runs = [run("iteration_benchmark", self.source, f"--set k {self.k} --set trees {self.trees}",
                    "--exact", self.iterations, *arguments).json for _ in range(repeats)]
        return runs[0], median(self.typical(facts["seconds"]) for facts in runs)


def generated(transitions, features, controls, levels, layout):
    return (f"--generated {features} {controls} {levels} --set episodes {transitions // 100} "
            f"--set layout {layout}")


CARTPOLE = Case("Cartpole", "--env cartpole --warm-up 256", 1, 100)
ACROBOT = Case("Acrobot", "--env acrobot --warm-up 256", 16, 16)
WALKER = Case("Walker2d", "--env walker2d --warm-up 32", 16, 30)
CASES = [
    Case("generated", generated(1000, 2, 1, 2, "per-action"), 1, 100),
    CARTPOLE,
    Case("Mountain Car", "--env mountain-car --set episodes 200 --warm-up 128", 16, 30),
    Case("Pendulum", "--env pendulum --warm-up 32", 1, 50),
    ACROBOT,
    Case("LunarLander", "--env lunar-lander --warm-up 128", 1, 50),
    Case("Swimmer", "--env swimmer --warm-up 32", 16, 16),
    Case("Hopper", "--env hopper --warm-up 32", 1, 50),
    WALKER,
    Case("trading", "--env trading --set episodes 20", 1, 10),
    Case("generated", generated(1_000_000, 4, 1, 2, "per-action"), 1, 2),
    Case("generated", generated(50_000, 17, 2, 4, "per-action"), 1, 4),
    Case("generated", generated(100_000, 2, 1, 3, "joint"), 16, 6),
    Case("generated", generated(20_000, 5, 1, 5, "joint"), 4, 30, held_back=True),
    Case("generated", generated(200_000, 7, 1, 3, "per-action"), 2, 4, held_back=True),
]


def peer_seconds(facts, k, count):
    batch = peer.Batch(DUMP, facts)
    return {name: timer(batch, facts, k, count, THREADS) for name, timer in PEERS.items()}


def warm_peers():
    """A peer's first call also starts its threads and loads its libraries."""
    facts, _ = CASES[0].ours("--dump", DUMP, repeats=1)
    peer_seconds(facts, 1, 1)


def exact():
    warm_peers()
    heading("An exact iteration", "batch", "transitions", "features", "actions", "layout", "k",
            "trees", "ms", *(f"against {name}" for name in PEERS))
    ratios, against_sklearn = [], []
    for case in CASES:
        facts, ours = case.ours("--dump", DUMP)
        theirs = [case.typical(s) for s in peer_seconds(facts, case.k, case.iterations).values()]
        ratios.append(min(theirs) / ours)
        against_sklearn.append(theirs[0] / ours)
        row(case.name + (", held back" if case.held_back else ""), f"{facts['transitions']:,}",
            facts["state_size"], facts["actions"], "joint" if facts["joint"] else "per action",
            case.k, case.trees, f"{ours * 1000:.3g}", *(f"{s / ours:.1f}x" for s in theirs))
    print(f"\nAgainst the faster peer: geometric mean {geometric_mean(ratios):.1f}x, "
          f"lowest {min(ratios):.1f}x. Against scikit-learn: {geometric_mean(against_sklearn):.1f}x.")


def quick():
    warm_peers()
    heading("The mean iteration of `quick`, against a peer's exact one", "task", "trees", "ms",
            *(f"against {name}" for name in PEERS))
    twin.write_log(twin.PLANTS[0], twin.KINDS["random"], seed=501, rows=30_000)
    log = Case("a log of 30,000 rows", f"--data {twin.LOG} --warm-up 128", 1, 30)
    for case in (CARTPOLE, ACROBOT, log):
        facts = run("iteration_benchmark", case.source).json
        ours = mean(facts["seconds"])
        Case(case.name, case.source, 1, facts["trees"]).ours(
            "--set min-split", facts["min_split"], "--set min-leaf", facts["min_leaf"], "--dump", DUMP,
            repeats=1)
        ratios = []
        for seconds in peer_seconds(facts, 2, 6).values():
            held, best = median(seconds[0::2]), median(seconds[1::2])
            ratios.append(mean(((k - 1) * held + best) / k for k in facts["k"]) / ours)
        row(case.name, facts["trees"], f"{ours * 1000:.3g}", *(f"{r:.0f}x" for r in ratios))


def vectors():
    heading("An exact Cartpole iteration on each instruction set", "instruction set", "ms")
    for name in CARTPOLE.ours(repeats=1)[0]["vectors"]:
        row(name, f"{CARTPOLE.ours('--vectors', name)[1] * 1000:.3g}")


def sweep():
    heading("Walker2d's exact iterations", "persistent, ms", "over 729 actions, ms", "ratio")
    seconds = run("iteration_benchmark", WALKER.source, "--set k 2 --exact 20").json["seconds"]
    held, best = median(seconds[0::2]), median(seconds[1::2])
    row(f"{held * 1000:.3g}", f"{best * 1000:.3g}", f"{best / held:.1f}x")


def scaling():
    heading("Ten times the transitions, in an exact iteration", "transitions", "time", "memory")
    sizes = [1000, 10_000, 100_000, 1_000_000]
    runs = [run("iteration_benchmark", generated(size, 4, 1, 2, "per-action"),
                "--set k 2 --set trees 30 --exact 6 --warm-up 8") for size in sizes]
    for size, small, large in zip(sizes, runs, runs[1:]):
        row(f"{size:,} to {10 * size:,}",
            f"{mean(large.json['seconds']) / mean(small.json['seconds']):.1f}x",
            f"{large.peak_megabytes / small.peak_megabytes:.1f}x")
