"""Runs the product's programs, and prints tables."""

import argparse
import json
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

BIN = Path(__file__).resolve().parents[2] / "build" / "bin"
STUDIES = BIN.parents[1] / "resources" / "studies"
THREADS = 2
SEEDS = [103, 104]  # Unless --seeds names others.
CLASSIC_TASKS = ["cartpole", "mountain-car", "pendulum", "acrobot"]
PAPER_TASKS = [*CLASSIC_TASKS, "lunar-lander", "swimmer", "hopper", "walker2d", "trading"]
OPTIONS = argparse.Namespace(baseline=None)

_scratch = tempfile.TemporaryDirectory(prefix="pfqi-benchmark-")
SCRATCH = Path(_scratch.name)
RESULT = SCRATCH / "result.pfqi"


@dataclass
class Finished:
    output: str
    seconds: float
    peak_megabytes: float

    @property
    def json(self):
        return json.loads(self.output)


def run(program, *arguments, stdin="", display=False):
    # A child's peak memory starts from its parent's, so a small process stands in between.
    peak = SCRATCH / "peak"
    start = time.perf_counter()
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x900x24"]
    command = [*(screen if display else []), "time", "-f", "%M", "-o", peak, BIN / program,
               *" ".join(map(str, arguments)).split()]
    output = subprocess.check_output(command, input=stdin, text=True)
    return Finished(output, time.perf_counter() - start, int(peak.read_text()) / 1000)


def train(*arguments):
    """Runs `pfqi run`, which leaves its result in RESULT."""
    return run("pfqi", "run", *arguments, "--force --out", RESULT)


def heading(title, *columns):
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def run_sections(sections, usual):
    """Runs the sections that the command line names, or else the usual ones."""
    named = {section.__name__: section for section in sections}
    parser = argparse.ArgumentParser()
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(named))
    parser.add_argument("--seeds", default=SEEDS, type=lambda text: list(map(int, text.split(","))),
                        metavar="N,N,...", help="for the advice, the twin and the small controller")
    parser.add_argument("--baseline", type=lambda text: Path(text).resolve(), metavar="PFQI",
                        help="another version's program, for `whole`")
    given = parser.parse_intermixed_args(namespace=OPTIONS)
    if unknown := set(given.sections) - set(named):
        parser.error(f"There is no section {min(unknown)}. The sections are {', '.join(named)}.")
    SEEDS[:] = given.seeds
    for section in [named[name] for name in given.sections] or usual:
        section()
