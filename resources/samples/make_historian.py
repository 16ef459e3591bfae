"""Writes historian.csv: a simulated reactor with a cooling jacket, as a plant historian exports it.

It has a row every 30 seconds, two outages, some failed readings and no reward. A sluggish PI
controller works the coolant valve, in quarters, with a random offset that changes every two minutes.
"""

import math
import random
from datetime import datetime, timedelta
from pathlib import Path

ROWS = 10_080
OUTAGES = [range(2_900, 2_960), range(7_300, 7_324)]
TAGS = ["TEMP", "JACKET", "FEED", "FEED_TEMP", "COOLANT", "TEMP_SP", "VALVE"]

random.seed(1)
temp, jacket, feed, setpoint = 71.0, 52.0, 8.0, 70.0
integral, offset = 50.0, 0
lines = [",".join(["Time", *(f"R2.{tag}" for tag in TAGS)])]
for row in range(ROWS):
    feed_temp = 40 + 1.5 * math.sin(2 * math.pi * row / 2880)
    coolant = 14 + math.cos(2 * math.pi * row / 2880)
    if row % 360 == 0:
        setpoint = random.choice([66.0, 70.0, 74.0])
    reading = temp + random.gauss(0, 0.04)
    wanted = integral + 6 * (reading - setpoint)
    if 0 < wanted < 100:
        integral += 0.15 * (reading - setpoint)
    if row % 4 == 0:
        offset = random.uniform(-60, 60)
    valve = min(100, max(0, 25 * round((wanted + offset) / 25)))

    cells = [
        f"{reading:.2f}",
        f"{jacket + random.gauss(0, 0.1):.1f}",
        f"{feed + random.gauss(0, 0.05):.1f}",
        f"{feed_temp + random.gauss(0, 0.05):.1f}",
        f"{coolant + random.gauss(0, 0.05):.1f}",
    ]
    if random.random() < 0.001:
        cells[random.randrange(len(cells))] = random.choice(["", "Bad"])
    if not any(row in outage for outage in OUTAGES):
        time = datetime(2026, 5, 11, 6) + timedelta(seconds=30 * row)
        lines.append(",".join([str(time), *cells, f"{setpoint:.0f}", str(valve)]))

    # The feed brings the heat of its reaction, and the jacket takes it away.
    jacket += 0.2 * (temp - jacket) + 0.0018 * valve * (coolant - jacket)
    temp += 0.04 * (jacket - temp) + 0.001 * feed * (feed_temp + 115 - temp)
    feed += 0.015 * (8 - feed) + random.gauss(0, 0.15)

Path(__file__).with_name("historian.csv").write_text("\n".join(lines) + "\n")
