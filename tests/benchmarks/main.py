"""Prints the tables of docs/performance.md. `./dev benchmark [SECTION]...` runs it."""

import accuracy
import answers
import experiments
import logs
import network
import options
import outside
import small
import speed
import twin
from product import run_sections

SPEED = [speed.exact, speed.quick, speed.vectors, speed.sweep, speed.scaling, experiments.whole,
         experiments.waits, experiments.threads, experiments.overhead, experiments.memory, experiments.window, logs.loading,
         logs.historian, logs.words, logs.million, network.network, options.options]
# These judge answers, not speed, and take as long again, so they run only when named.
ANSWERS = [accuracy.accuracy, answers.cartpole, answers.paired, answers.advice, logs.runtime,
           options.inventory, small.small]

run_sections(SPEED + ANSWERS + twin.SECTIONS + outside.SECTIONS, SPEED)
