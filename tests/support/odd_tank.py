"""The sample simulator with a fault, which the argument names. It logs its process and its child's."""
import json
import os
import random
import subprocess
import sys
import time

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.join(os.path.dirname(__file__), "../../resources/samples"))
import tank

FAULT = sys.argv[1]
helper = [subprocess.Popen(["sleep", "600"]).pid] if FAULT == "busy" else []
with open("started", "a") as log:
    print(os.getpid(), *helper, file=log)
usual_step = tank.Tank.step


def step(self, action):
    if FAULT == "slow":
        time.sleep(0.05)
    if FAULT in ("unseeded", "global"):
        self.chance = random
    state, reward, terminated, truncated = usual_step(self, action)
    self.steps = getattr(self, "steps", 0) + 1
    return [state, reward + (FAULT == "changed"), terminated, FAULT == "brief" and self.steps == 7]


tank.Tank.step = step
tanks = {}
for line in sys.stdin:
    request = json.loads(line)
    for _, seed in request.get("reset", []) if FAULT == "global" else []:
        random.seed(seed)
    answer = tank.answer(request, tanks)
    if FAULT == "chatty":
        print({"looks": "like an answer"}, "x" * 70_000, sep="\n")
        print("warning", file=sys.stderr)
    if FAULT == "rewardless" and "describe" in request:
        answer["rewards"] = False
    # The fault sets in once the test makes this file.
    if "step" in request and os.path.exists("now"):
        print("last words", file=sys.stderr, flush=True)
        if FAULT == "raises":
            raise ValueError("the pump is on fire")
        if FAULT == "crashes":
            os.abort()
        if FAULT in ("hangs", "busy"):
            time.sleep(600)
        if FAULT == "nan":
            answer["steps"][0][0][0][0] = float("nan")
        if FAULT == "shape":
            answer["steps"][0][0][0].append(0)
        if FAULT == "nonsense":
            answer = {"steps": "none"}
    print(json.dumps(answer), flush=True)
