"""What the small controller gives up and what it takes. It also runs alone, like twin.py."""

from product import CLASSIC_TASKS, RESULT, SEEDS, heading, row, run, run_sections, train


def small():
    heading("The advised tree, on 400 starts that had no part in shrinking", "task", "seed",
            "seconds", "rules", "flash, bytes", "lead given up", "steps outside its ranges")
    for task in [*CLASSIC_TASKS, "lunar-lander", "hopper"]:
        for seed in SEEDS:
            train("--env", task, "--runs 1 --seed", seed)
            facts = run("shrink_benchmark", RESULT).json
            advised = [size for size in facts["sizes"] if size["advised"]]
            size = (advised or [min(facts["sizes"], key=lambda size: size["judged_loss"])])[0]
            row(task, seed, f"{facts['seconds']:.1f}", f"{size['leaves']}{'' if advised else ', not advised'}",
                size["flash_bytes"], f"{size['true_loss']:.1%}", f"{size['share_unknown']:.1%}")


if __name__ == "__main__":
    run_sections([small], [small])
