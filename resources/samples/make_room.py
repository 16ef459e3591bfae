"""Writes two logs of a heater in a simulated room, logged once a minute.

In room.csv it is switched at random. In thermostat.csv a thermostat switches it, but for a tenth of
the time. The radiator is slow and the thermometers are noisy, so one minute's heating hardly shows.
"""

import random
from functools import cache
from pathlib import Path


# A controller is a function of a thermometer that says, each minute, whether to heat.
def at_random():
    heating = random.random() < 0.5

    def decide(_):
        nonlocal heating
        heating ^= random.random() < 0.2
        return heating

    return decide


def thermostat():
    calling, forced, minutes_left = False, False, 0

    def decide(thermometer):
        nonlocal calling, forced, minutes_left
        calling = thermometer() < (21.5 if calling else 20.5)
        # A burst of 3 minutes, on average, after 27 without one.
        if minutes_left == 0 and random.random() < 1 / 28:
            forced, minutes_left = random.random() < 0.5, random.randint(1, 5)
        if minutes_left == 0:
            return calling
        minutes_left -= 1
        return forced

    return decide


def write(name, make_controller, episodes, minutes):
    random.seed(1)
    lines = ["episode,room,radiator,action,reward"]
    for episode in range(1, episodes + 1):
        room, radiator = random.uniform(17, 25), random.uniform(20, 60)
        decide = make_controller()
        for _ in range(minutes):
            # Read once a minute, when it is first looked at.
            thermometer = cache(lambda now=room: round(now + random.gauss(0, 0.1), 1))
            heating = decide(thermometer)
            reading = f"{thermometer():.1f},{radiator + random.gauss(0, 0.5):.0f}"
            radiator += 0.08 * ((70 if heating else room) - radiator)
            room += 0.012 * (radiator - room) - 0.018 * (room - 5) + random.gauss(0, 0.05)
            reward = -abs(room - 21) - 0.1 * heating
            lines.append(f"{episode},{reading},{'heat' if heating else 'rest'},{reward:.2f}")
    Path(__file__).with_name(name).write_text("\n".join(lines) + "\n")


write("room.csv", at_random, episodes=40, minutes=60)
write("thermostat.csv", thermostat, episodes=20, minutes=300)
