"""A whole simulator for the workbench: pfqi run --simulator "python3 tank.py" --out tank.pfqi"""
import json
import random
import sys


class Tank:
    """It drains all the time. A pump should keep its level at 1, and it must not overflow."""

    def __init__(self, seed):
        self.chance = random.Random(seed)  # The seed and the actions alone decide an episode.
        self.level, self.inflow = self.chance.uniform(0.2, 1.8), 0.0

    def step(self, action):
        self.inflow += 0.3 * (0.1 * action - self.inflow)
        drained = 0.05 * self.level ** 0.5 + self.chance.gauss(0, 0.005)
        self.level = max(self.level + self.inflow - drained, 0)
        overflows = self.level > 2
        reward = -50 if overflows else -abs(self.level - 1)
        return [[self.level, self.inflow], reward, overflows, False]  # Terminated, and truncated.

    def hold(self, action, count):
        steps = [self.step(action)]
        while len(steps) < count and not steps[-1][2]:
            steps.append(self.step(action))
        return steps


def answer(request, tanks):
    if "describe" in request:
        return {"state": ["level", "inflow"], "actions": ["off", "on"], "step_seconds": 2, "horizon": 100}
    if "reset" in request:
        tanks.update({slot: Tank(seed) for slot, seed in request["reset"]})
        return {"states": [[tanks[slot].level, tanks[slot].inflow] for slot, _ in request["reset"]]}
    return {"steps": [tanks[slot].hold(action, count) for slot, action, count in request["step"]]}


if __name__ == "__main__":
    tanks = {}
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line), tanks)), flush=True)
