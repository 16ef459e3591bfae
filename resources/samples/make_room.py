"""Writes room.csv: a heater switched at random in a simulated room, logged once a minute.

The radiator is slow and the thermometers are noisy, so one minute's heating hardly shows.
"""

import random
from pathlib import Path

random.seed(1)
lines = ["episode,room,radiator,action,reward"]
for episode in range(1, 41):
    room, radiator = random.uniform(17, 25), random.uniform(20, 60)
    heating = random.random() < 0.5
    for _ in range(60):
        heating ^= random.random() < 0.2
        reading = f"{room + random.gauss(0, 0.1):.1f},{radiator + random.gauss(0, 0.5):.0f}"
        radiator += 0.08 * ((70 if heating else room) - radiator)
        room += 0.012 * (radiator - room) - 0.018 * (room - 5) + random.gauss(0, 0.05)
        reward = -abs(room - 21) - 0.1 * heating
        lines.append(f"{episode},{reading},{'heat' if heating else 'rest'},{reward:.2f}")
Path(__file__).with_name("room.csv").write_text("\n".join(lines) + "\n")
