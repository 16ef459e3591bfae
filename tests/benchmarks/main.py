"""Prints the tables of docs/performance.md. `./dev benchmark [SECTION]...` runs it."""

import sys

import accuracy
import answers
import experiments
import logs
import network
import options
import speed

SPEED = [speed.exact, speed.quick, speed.vectors, speed.sweep, speed.scaling, experiments.threads,
         experiments.overhead, experiments.memory, experiments.window, logs.loading,
         network.network, options.options]
# These judge answers, not speed, and take as long again, so they run only when named.
ANSWERS = [accuracy.accuracy, answers.cartpole, answers.paired, logs.runtime, options.inventory]

sections = {section.__name__: section for section in SPEED + ANSWERS}
if unknown := set(sys.argv[1:]) - set(sections):
    sys.exit(f"There is no section {min(unknown)}. The sections are {', '.join(sections)}.")
for section in [sections[name] for name in sys.argv[1:]] or SPEED:
    section()
