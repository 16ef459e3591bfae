"""Checks the given C++ files, or all tracked ones, for their layers, and with clang-format and
clang-tidy.

Needs a finished build. clang-tidy is slow, so each pass is remembered in the user's cache folder,
under a digest of all that decides it. The checkout's path is left out, so clones share the cache.
"""

import functools
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import layers

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "pfqi" / "clang-tidy"
# Compiler warnings are the build's to judge, so -Werror changes nothing here.
TIDY = ["clang-tidy", "--quiet", "--extra-arg=-Wno-error", "-p", "build"]


def output_of(*command):
    return subprocess.check_output(command, cwd=ROOT, text=True)


def portable(text):
    return text.replace(str(ROOT), "")


def compile_commands():
    """The compiler's arguments for each source file."""
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    return {Path(entry["file"]).resolve(): shlex.split(entry["command"]) for entry in entries}


def files_read():
    """For each object file, what the compiler read to make it."""
    records = {}
    for record in output_of("ninja", "-C", "build", "-t", "deps").split("\n\n"):
        heading, *paths = record.strip().split("\n")
        records[heading.partition(": #deps")[0]] = [path.strip() for path in paths]
    return records


@functools.cache
def fingerprint(path):
    file = (BUILD / path).resolve()
    return f"{portable(str(file))} {hashlib.sha256(file.read_bytes()).hexdigest()}"


@functools.cache
def tidy_setup(folder):
    """clang-tidy's version and options, and the configuration files that apply in a folder."""
    configs = [parent / ".clang-tidy" for parent in (folder, *folder.parents)]
    version = output_of("clang-tidy", "--version").splitlines()[0]
    return [version, *TIDY, *(fingerprint(config) for config in configs if config.exists())]


def cache_entry(source, arguments, inputs):
    flags = [portable(argument) for argument in arguments if argument != "-Werror"]
    facts = [*tidy_setup(source.parent), *flags, *sorted(set(map(fingerprint, inputs)))]
    return CACHE / hashlib.sha256("\n".join(facts).encode()).hexdigest()


def tidy(source, commands, inputs_by_object):
    """Returns whether the file is clean, and prints why not."""
    arguments = commands.get(source)
    inputs = arguments and inputs_by_object.get(arguments[arguments.index("-o") + 1])
    if not inputs:
        print(f"{source} is not part of the build.", flush=True)
        return False
    entry = cache_entry(source, arguments, inputs)
    if entry.exists():
        return True
    print(f"clang-tidy {source.relative_to(ROOT)}", flush=True)
    result = subprocess.run([*TIDY, source], cwd=ROOT, capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
        return False
    entry.touch()
    return True


def main():
    files = [Path(name).resolve() for name in sys.argv[1:]]
    if not files:
        tracked = output_of("git", "ls-files", "-z", "*.cpp", "*.hpp").split("\0")
        files = [ROOT / name for name in tracked if name]
    layered = layers.check(files)
    formatted = subprocess.run(["clang-format", "--dry-run", "--Werror", *files]).returncode == 0

    # Headers are checked through the sources that include them.
    sources = [file for file in files if file.suffix == ".cpp"]
    check = functools.partial(tidy, commands=compile_commands(), inputs_by_object=files_read())
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        clean = list(pool.map(check, sources))
    print(f"Layers: {'clean' if layered else 'failed'}.", end=" ")
    print(f"clang-format: {'clean' if formatted else 'failed'}.", end=" ")
    print(f"clang-tidy: {sum(clean)} of {len(clean)} sources clean.")
    return 0 if layered and formatted and all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
