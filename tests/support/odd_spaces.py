"""Gymnasium environments with the less usual spaces. Each checks the actions that it is given."""
import gymnasium
import numpy as np
from gymnasium import spaces


class Nested(gymnasium.Env):
    dt = 0.25

    def __init__(self, limit=5, actions=spaces.Discrete(3, start=-1), seen=None):
        self.limit, self.action_space = limit, actions
        self.observation_space = seen or spaces.Dict(mode=spaces.Discrete(4), place=spaces.Box(0, 1, (2,)))

    def observe(self):
        print('{"this": "is no answer"}')
        return {"place": self.np_random.random(2), "mode": np.int64(self.steps % 4)}

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.steps = 0
        return self.observe(), {}

    def step(self, action):
        assert self.action_space.contains(action)
        self.steps += 1
        return self.observe(), np.float32(1), np.False_, self.steps == self.limit, {}


def switches():
    return Nested(actions=spaces.MultiDiscrete([2, 2], start=[5, 0]))


def valve():
    return Nested(actions=spaces.Box(-0.4, 0.4, (1,)))


def camera():
    return Nested(seen=spaces.Box(0, 255, (64, 64, 3), np.uint8))
