"""Whole experiments, through the command line and the window."""

from statistics import geometric_mean, median

from product import (CLASSIC_TASKS, OPTIONS, PAPER_TASKS, RESULT, SCRATCH, STUDIES, heading, row, run,
                     train)


def whole():
    heading("A default run, to the advice", "task", "seconds", "the baseline's", "ratio")
    ratios = []
    for task in PAPER_TASKS:
        ours = train("--env", task, "--seed 501").seconds
        if OPTIONS.baseline is None:
            row(task, f"{ours:.1f}", "", "")
            continue
        RESULT.unlink()
        theirs = run(OPTIONS.baseline, "run --env", task, "--seed 501 --out", RESULT).seconds
        ratios.append(theirs / ours)
        row(task, f"{ours:.1f}", f"{theirs:.1f}", f"{ratios[-1]:.1f}x")
    if ratios:
        print(f"\nGeometric mean {geometric_mean(ratios):.2f}x, lowest {min(ratios):.2f}x.")


def waits():
    heading("Other waits", "what", "seconds")
    for task, settings in [("cartpole", ""), ("acrobot", "--runs 1 --episodes 600 --iterations 64"),
                           ("hopper", "--runs 1")]:
        name = f"{task} {settings}".strip()
        train("--env", task, settings, "--seed 501 --judge index")
        for what, wait in run("window_benchmark", RESULT, display=True).json.items():
            row(f"The window's {what}, `{name}`",
                f"{wait['seconds']:.1f}, longest tick {wait['tick_longest'] * 1000:.0f} ms")
        for what, command in [("Judging", f"resume {RESULT} --judge simulator"),
                              ("Reporting", f"report {RESULT}"),
                              ("Shrinking", f"export {RESULT} --leaves 256 --force --out {SCRATCH / 'a.h'}")]:
            row(f"{what} `{name}`", f"{run('pfqi', command).seconds:.1f}")
    for study in sorted(STUDIES.glob("*.toml")):
        row(f"The study `{study.stem}`", f"{train(study, '--seed 501').seconds:.1f}")
    row("OFVI on `inventory`", f"{train('--env inventory --seed 501').seconds:.1f}")


def threads():
    heading("Two threads against one, through `pfqi run`", "experiment", "one arm", "five arms")
    for name, arguments in [
        ("Cartpole, quick, J = 128", "--env cartpole --iterations 128 --checkpoints 4"),
        ("Cartpole, paper, J = 16", "--env cartpole --preset paper --iterations 16 --checkpoints 2"),
    ]:
        def speed_up(arms, repeats):
            return median(train(arguments, "--runs 1 --k", arms, "--threads 1").seconds /
                          train(arguments, "--runs 1 --k", arms, "--threads 2").seconds
                          for _ in range(repeats))
        row(name, f"{speed_up('4', 5):.2f}x", f"{speed_up('1,2,4,8,16', 3):.2f}x")


def overhead():
    heading("One run of `quick`", "task", "seconds", "evaluation and store", "first point, s",
            "slowest Stop, s")
    for task in CLASSIC_TASKS:
        seconds = run("run_benchmark", task, RESULT).json
        row(task, f"{seconds['whole']:.1f}", f"{1 - seconds['learning'] / seconds['whole']:.0%}",
            f"{seconds['first_point']:.2f}", f"{seconds['stop']:.2f}")


def memory():
    heading("Peak memory of Acrobot with seven k", "preset", "runs", "MB")
    for preset, arguments in [("quick", "--iterations 1"), ("paper", "--iterations 1")]:
        for runs in (2, 4):
            finished = train("--env acrobot --k 1,2,3,4,5,6,7 --checkpoints 2 --preset", preset,
                             arguments, "--runs", runs)
            row(preset, runs, f"{finished.peak_megabytes:.0f}")


def window():
    heading("Cartpole in the window, with the viewer playing", "experiment", "seconds",
            "against `pfqi run`", "first point, s", "99% of ticks, ms", "longest tick, ms")
    for name, settings in [("default", []),
                           ("9 k, 20 runs, 10 trees", ["k=1,2,4,8,16,32,64,128,256", "runs=20",
                                                       "trees=10"])]:
        shown = run("window_benchmark", *settings, display=True).json
        plain = train("--env cartpole", *(f"--{setting}" for setting in settings)).seconds
        row(name, f"{shown['seconds']:.1f}", f"{shown['seconds'] / plain - 1:+.0%}",
            f"{shown['first_point']:.2f}", f"{shown['tick_99'] * 1000:.0f}",
            f"{shown['tick_longest'] * 1000:.0f}")
