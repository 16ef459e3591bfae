"""Two noisy plants on which the twin was not tuned. Each steps many episodes at once.

A state is an array with an episode in each row. `controller` is a family of rules with the
parameters in `RANGES`, and `PRESENT` is the one that is in place.
"""

import numpy as np


class Dryer:
    """A belt dryer. The burner's effect on the moisture at the outlet comes eight steps late."""

    name = "dryer"
    sensors = ["moisture", "air"]
    actions = 3
    DEAD_TIME = 8
    # The weights of the moisture and the air, an offset, and the band in which the burner is half on.
    RANGES = [(0, 2), (0, 12), (-2, 2), (0, 3)]
    PRESENT = (1, 0, 0, 2.5)

    def start(self, count, random):
        """The moisture, the feed's wetness, the air's heat, and what the air was on earlier steps."""
        air = random.uniform(0.7, 1.3, (count, 1))
        return np.hstack([random.uniform(9, 15, (count, 1)), random.normal(0, 0.5, (count, 1)),
                          np.repeat(air, 1 + self.DEAD_TIME, axis=1)])

    def read(self, state, random):
        return state[:, [0, 2]] + random.normal(0, [0.08, 0.02], (len(state), 2))

    def step(self, state, action, random):
        moisture, feed, air = state[:, :3].T
        settles_at = 22 * np.exp(-0.6 * state[:, -1]) + feed
        moisture = moisture + 0.12 * (settles_at - moisture) + random.normal(0, 0.04, len(state))
        feed = 0.97 * feed + random.normal(0, 0.12, len(state))
        following = np.column_stack([moisture, feed, air + 0.2 * (action - air), state[:, 2:-1]])
        return following, -np.abs(moisture - 12) - 0.1 * action, np.zeros(len(state), bool)

    def controller(self, parameters):
        by_moisture, by_air, offset, band = parameters

        def choose(readings):
            demand = by_moisture * (readings[:, 0] - 12) - by_air * (readings[:, 1] - 1) + offset
            return 1 + (demand > band) - (demand < -band).astype(int)
        return choose


class Crane:
    """A trolley brings a hanging load to rest over a mark, in gusts. The rail's end stops it for good."""

    name = "crane"
    sensors = ["position", "speed", "sway", "sway_rate"]
    actions = 3
    STEP = 0.1
    # A weight for each sensor, and the band in which the drive is off.
    RANGES = [(0, 2), (0, 4), (-10, 10), (-6, 6), (0, 0.6)]
    PRESENT = (1, 1, 0, 0, 0.3)

    def start(self, count, random):
        return random.uniform(-1, 1, (count, 4)) * [2, 0.3, 0.15, 0.15]

    def read(self, state, random):
        return state + random.normal(0, [0.01, 0.02, 0.004, 0.01], state.shape)

    def step(self, state, action, random):
        position, speed, sway, rate = state.T
        thrust = 1.2 * (action - 1) - 0.3 * speed + random.normal(0, 0.08, len(state))
        swing = -(9.81 * np.sin(sway) + thrust * np.cos(sway)) / 2.5 - 0.03 * rate
        speed = speed + self.STEP * thrust
        rate = rate + self.STEP * (swing + random.normal(0, 0.08, len(state)))
        position, sway = position + self.STEP * speed, sway + self.STEP * rate
        reward = np.exp(-2 * position**2 - 60 * sway**2 - 15 * rate**2) - 0.03 * (action != 1)
        return np.column_stack([position, speed, sway, rate]), reward, np.abs(position) > 4

    def controller(self, parameters):
        *weights, band = parameters

        def choose(readings):
            demand = -readings @ weights
            return 1 + (demand > band) - (demand < -band).astype(int)
        return choose


PLANTS = [Dryer(), Crane()]
