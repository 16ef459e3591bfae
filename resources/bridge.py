"""Speaks the workbench's protocol for a Gymnasium environment or an FMU.

The workbench runs it with the user's own Python, and gives it the settings as one argument of JSON.
"""

import sys

# A file in the working folder must not stand in for a module that is imported here.
sys.path.sort(key=lambda folder: folder == "")

import ast
import base64
import dataclasses
import importlib
import importlib.util
import inspect
import json
import math
import os
import random
import struct
import traceback
import zlib

MOST_VALUES = 256  # In a state.


class Refusal(Exception):
    """Something that the user can put right, and that needs no traceback."""


def need(package):
    try:
        return importlib.import_module(package)
    except ModuleNotFoundError as error:
        if error.name != package:
            raise
        raise Refusal(f"{sys.executable} has no package {package}. Install it there, or choose "
                      "another Python.") from None


def png_of(frame):
    height, width, _ = frame.shape
    rows = b"".join(b"\0" + row.tobytes() for row in frame[:, :, :3].astype("uint8"))
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)),
              (b"IDAT", zlib.compress(rows, 1)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks)


def keywords_of(text):
    """Only literals, so that nothing in them runs."""
    try:
        call = ast.parse(f"f({text})", mode="eval").body
        if not call.args:
            return {each.arg: ast.literal_eval(each.value) for each in call.keywords}
    except (SyntaxError, ValueError, AttributeError):
        pass
    raise Refusal("The keyword arguments must be Python literals, as in: size=8, name='big', "
                  "slippery=False")


class Gymnasium:
    def __init__(self, settings):
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        self.gym, self.np = need("gymnasium"), need("numpy")
        self.keywords = keywords_of(settings["gym-args"])
        name = settings["gym"]
        path, colon, member = name.rpartition(".py:")
        self.maker = self.from_file(path + ".py", member) if colon else (
            self.from_file(name, "") if name.endswith(".py") else self.registered(name))
        self.first = self.spare = self.maker()
        self.names, self.flatten = self.observer(self.first.observation_space, "")
        self.choices, self.action_of = self.actor(self.first.action_space)

    def registered(self, name):
        gym = self.gym
        try:
            sample = gym.make(name, **self.keywords)
        except gym.error.Error as error:
            raise Refusal(str(error)) from None
        self.horizon = self.keywords.pop("max_episode_steps", sample.spec.max_episode_steps)
        if "rgb_array" in sample.metadata.get("render_modes", []):
            self.keywords["render_mode"] = "rgb_array"
        sample.close()
        # The workbench keeps the time limit and the order of the calls itself.
        spec = dataclasses.replace(sample.spec, max_episode_steps=None, order_enforce=False,
                                   disable_env_checker=True)
        return lambda: gym.make(spec, **self.keywords)

    def from_file(self, path, member):
        if not os.path.isfile(path):
            raise Refusal(f"There is no file {path}.")
        sys.path.insert(0, os.path.dirname(path))
        spec = importlib.util.spec_from_file_location("users_environment", path)
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        classes = [name for name, each in vars(module).items() if inspect.isclass(each)
                   and issubclass(each, self.gym.Env) and each.__module__ == spec.name]
        maker = getattr(module, member or (classes[0] if len(classes) == 1 else ""), None)
        if not callable(maker):
            raise Refusal("Name the environment's class, or a function that makes it, as FILE.py:NAME. "
                          f"The file's classes are: {', '.join(classes) or 'none'}.")
        if ("rgb_array" in getattr(maker, "metadata", {}).get("render_modes", [])
                and "render_mode" in inspect.signature(maker).parameters):
            self.keywords["render_mode"] = "rgb_array"
        self.horizon = None
        return lambda: maker(**self.keywords)

    def observer(self, space, name):
        """The names of an observation's values, and a function that lists those."""
        spaces, np = self.gym.spaces, self.np
        if isinstance(space, (spaces.Dict, spaces.Tuple)):
            keys = list(space.keys()) if isinstance(space, spaces.Dict) else range(len(space))
            parts = {key: self.observer(space[key], f"{name}_{key}" if name else
                                        key if isinstance(key, str) else f"obs{key}") for key in keys}
            return ([each for names, _ in parts.values() for each in names],
                    lambda seen: [x for key, (_, flat) in parts.items() for x in flat(seen[key])])
        if not isinstance(space, (spaces.Box, spaces.Discrete, spaces.MultiDiscrete, spaces.MultiBinary)):
            raise Refusal(f"Its observation, {space}, is not a fixed list of numbers.")
        count = math.prod(space.shape)
        if count > MOST_VALUES and len(space.shape) > 1:
            raise Refusal(f"Its observation is an image, of shape {space.shape}. PFQI needs at most "
                          f"{MOST_VALUES} measurements: wrap the environment so that it gives those.")
        names = [f"{name or 'obs'}{index if count > 1 else ''}" for index in range(count)]
        return names, lambda seen: (seen.tolist() if type(seen) is np.ndarray and seen.ndim == 1
                                    and seen.dtype.kind == "f" else np.asarray(seen, float).ravel().tolist())

    def actor(self, space):
        """What the protocol says of the actions, and a function that makes one of its numbers."""
        spaces, np = self.gym.spaces, self.np
        if isinstance(space, spaces.Discrete):
            start = int(space.start)
            labels = getattr(self.first.unwrapped, "action_names", range(start, start + int(space.n)))
            return {"actions": list(map(str, labels))}, lambda index: start + index
        if isinstance(space, spaces.MultiDiscrete):
            starts = np.broadcast_to(getattr(space, "start", 0), space.shape)
            controls = [{"levels": list(range(start, start + count))}
                        for start, count in zip(starts.ravel().tolist(), space.nvec.ravel().tolist())]
        elif isinstance(space, spaces.MultiBinary):
            controls = [{"levels": [0, 1]} for _ in range(math.prod(space.shape))]
        elif isinstance(space, spaces.Box):
            # By way of text, a 32-bit 0.4 stays 0.4.
            controls = [{"low": float(str(low)), "high": float(str(high))}
                        if math.isfinite(low) and math.isfinite(high) else {}
                        for low, high in zip(space.low.ravel(), space.high.ravel())]
        else:
            raise Refusal(f"Its actions are {space}. PFQI takes Discrete, MultiDiscrete and Box.")
        for index, control in enumerate(controls):
            control["name"] = f"action{index}" if len(controls) > 1 else "action"
        shape, dtype = space.shape, space.dtype
        return {"controls": controls}, lambda numbers: np.array(numbers, dtype).reshape(shape)

    def describe(self):
        own = self.first.unwrapped

        def first_number(names):
            values = (getattr(own, name, None) for name in names)
            return next((value for value in values if isinstance(value, (int, float))), None)

        limit = getattr(self.first.spec, "max_episode_steps", None)
        return {"state": list(map(str, getattr(own, "state_names", self.names))), **self.choices,
                "step_seconds": first_number(["dt", "tau", "timestep", "time_step"]),
                "horizon": self.horizon or limit
                or first_number(["max_episode_steps", "max_steps", "horizon"]),
                "frames": self.first.render_mode == "rgb_array"}

    def make(self):
        env, self.spare = self.spare or self.maker(), None
        return env

    def reset(self, env, seed):
        answer = env.reset(seed=seed)
        if not (isinstance(answer, tuple) and len(answer) == 2):
            raise Refusal("Its reset() must return an observation and an info, as Gymnasium's does.")
        return self.flatten(answer[0])

    def step(self, env, action):
        answer = env.step(self.action_of(action))
        if len(answer) != 5:
            raise Refusal("Its step() must return an observation, a reward, terminated, truncated and "
                          "an info, as Gymnasium's does.")
        seen, reward, terminated, truncated, _ = answer
        return self.flatten(seen), float(reward), bool(terminated), bool(truncated)

    def render(self, env):
        try:
            return base64.b64encode(png_of(self.np.asarray(env.render()))).decode()
        except Exception:  # Such as a missing pygame. The viewer has traces to show instead.
            return None


def assignments_of(text):
    """ "u = 0, 5; v" gives {"u": "0, 5", "v": ""}. """
    parts = (part.partition("=") for part in text.split(";") if part.strip())
    return {name.strip(): value.strip() for name, _, value in parts}


def numbers_of(name, text, separator):
    try:
        numbers = [float(part) for part in text.split(separator)]
    except ValueError:
        numbers = [math.nan]
    if not all(map(math.isfinite, numbers)):
        raise Refusal(f"For {name}, \"{text}\" is not numbers with \"{separator}\" between them.")
    return numbers


class Fmu:
    """A co-simulation model of FMI 2 or 3. It has no rewards: the workbench has a formula for those."""

    def __init__(self, settings):
        self.fmpy, self.settings = need("fmpy"), settings
        path = settings["fmu"]
        if not os.path.isfile(path):
            raise Refusal(f"There is no file {path}.")
        self.model = self.fmpy.read_model_description(path, validate=False)
        if self.model.fmiVersion < "2" or self.model.coSimulation is None:
            raise Refusal("It must be exported for co-simulation, with FMI 2 or 3.")
        self.known = {each.name: each for each in self.model.modelVariables
                      if each.type not in ("String", "Binary", "Clock") and not each.dimensions}
        self.folder = None

    def variables(self):
        return [{"name": name, "causality": each.causality, "settable": self.is_settable(each),
                 "about": ", ".join(f"{what}{value}" for what, value in
                                    [("", each.description), ("in ", each.unit), ("starts at ", each.start)]
                                    if value)}
                for name, each in self.known.items() if each.causality != "independent"]

    @staticmethod
    def is_settable(variable):
        return variable.start is not None and variable.variability != "constant"

    def find(self, name, role, suits):
        if name not in self.known or not suits(self.known[name]):
            others = [other for other, each in self.known.items() if suits(each)]
            raise Refusal(f"The model has no {role} {name}. It has: {', '.join(others[:30]) or 'none'}.")
        return self.known[name]

    def chosen(self, key, causality):
        return assignments_of(self.settings[key]) or {
            name: "" for name, each in self.known.items() if each.causality == causality}

    def describe(self):
        self.inputs, controls = [], []
        for name, levels in self.chosen("fmu-inputs", "input").items():
            variable = self.find(name, "input", lambda each: each.causality == "input")
            self.inputs.append(variable)
            if levels or variable.type == "Boolean":
                controls.append({"name": name, "levels": numbers_of(name, levels or "0,1", ",")})
            elif None in (variable.min, variable.max):
                raise Refusal(f"The input {name} has no range in the model, so give its levels, "
                              f"such as {name} = 0, 50, 100.")
            else:
                controls.append({"name": name, "low": float(variable.min), "high": float(variable.max)})
        self.outputs = [self.find(name, "variable", lambda each: True)
                        for name in self.chosen("fmu-outputs", "output")]
        if not (self.inputs and self.outputs):
            raise Refusal("It needs an input to act on, and an output to see.")
        self.starts = [(self.find(name, "start value or parameter", self.is_settable),
                        numbers_of(name, ends, ".."))
                       for name, ends in assignments_of(self.settings["fmu-starts"]).items()]
        usual = self.model.defaultExperiment
        self.seconds = float(self.settings["fmu-step"]) or float(getattr(usual, "stepSize", 0) or 0)
        if not self.seconds:
            raise Refusal("The model names no step size, so give one.")
        self.start_time = float(getattr(usual, "startTime", 0) or 0)
        steps = (float(getattr(usual, "stopTime", 0) or 0) - self.start_time) / self.seconds
        return {"state": [each.name for each in self.outputs], "controls": controls, "rewards": False,
                "step_seconds": self.seconds, "horizon": round(steps) if steps >= 2 else None,
                "episodes": 1 if self.model.coSimulation.canBeInstantiatedOnlyOncePerProcess else None}

    def make(self):
        self.folder = self.folder or self.fmpy.extract(self.settings["fmu"])
        fmu = self.fmpy.instantiate_fmu(self.folder, self.model, "CoSimulation")
        fmu.steps = None
        return fmu

    def accessor(self, fmu, verb, variable):
        whole = "Integer" if self.model.fmiVersion < "3" else "Int64"
        return getattr(fmu, verb + (whole if variable.type == "Enumeration" else variable.type))

    def set(self, fmu, variable, value):
        is_real = variable.type == "Real" or variable.type.startswith("Float")
        self.accessor(fmu, "set", variable)([variable.valueReference], [value if is_real else round(value)])

    def state(self, fmu):
        return [float(self.accessor(fmu, "get", each)([each.valueReference])[0]) for each in self.outputs]

    def reset(self, fmu, seed):
        if fmu.steps is not None:
            fmu.reset()
        fmu.steps = 0
        chance = random.Random(seed)
        for variable, ends in self.starts:
            self.set(fmu, variable, chance.uniform(ends[0], ends[-1]))
        if self.model.fmiVersion < "3":
            fmu.setupExperiment(startTime=self.start_time)
            fmu.enterInitializationMode()
        else:
            fmu.enterInitializationMode(startTime=self.start_time)
        fmu.exitInitializationMode()
        return self.state(fmu)

    def step(self, fmu, action):
        for variable, value in zip(self.inputs, action):
            self.set(fmu, variable, value)
        flags = fmu.doStep(self.start_time + fmu.steps * self.seconds, self.seconds)
        fmu.steps += 1
        return self.state(fmu), 0, bool(flags and flags[1]), False  # FMI 3 can ask to end.


def hold(plant, episode, action, count):
    steps = [last := plant.step(episode, action)]
    while (count := count - 1) and not (last[2] or last[3]):
        steps.append(last := plant.step(episode, action))
    return steps


def answer_of(plant, episodes, request):
    if "step" in request:
        return {"steps": [hold(plant, episodes[slot], action, count)
                          for slot, action, count in request["step"]]}
    if "reset" in request:
        for slot, _ in request["reset"]:
            if slot not in episodes:
                episodes[slot] = plant.make()
        return {"states": [plant.reset(episodes[slot], seed) for slot, seed in request["reset"]]}
    if "render" in request:
        return {"png": plant.render(episodes[request["render"]])}
    return {"variables": plant.variables()} if "variables" in request else plant.describe()


def main():
    # Whatever the simulator prints or reads, even from C, stays out of the conversation.
    requests, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.dont_write_bytecode = True
    settings, plant, episodes = json.loads(sys.argv.pop()), None, {}
    encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
    decode = json.JSONDecoder().raw_decode
    for line in requests:
        try:
            plant = plant or (Fmu if settings["fmu"] else Gymnasium)(settings)
            answer = answer_of(plant, episodes, decode(line)[0])
        except Refusal as refusal:
            answer = {"error": str(refusal)}
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            print(*traceback.format_list([each for each in frames if not each.filename.startswith("<")]),
                  sep="", end="", flush=True)
            answer = {"error": f"It raised {type(error).__name__}: {error}"}
        answers.write(encode(answer) + "\n")
        answers.flush()


main()
