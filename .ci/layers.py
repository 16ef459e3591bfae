"""Checks that includes point one way: down the layers, and down the folders of core.

The order is that of the two tables in docs/architecture.md, so that the page cannot go stale.
"""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)
WITHOUT_QT = ("core/", "envs/", "app/cli/")


def listed_under(heading):
    """The folders in the first column of the table under this heading, from the top one down."""
    page = (ROOT / "docs" / "architecture.md").read_text()
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE)


def faults_of(path, order):
    def place_of(name):
        return next((place for place, folder in enumerate(order) if name.startswith(folder)), None)

    own = place_of(path)
    if own is None:
        yield f"{path}: its folder is not in docs/architecture.md."
        return
    for included in INCLUDE.findall((ROOT / path).read_text()):
        other = place_of(included)
        if other is not None and other < own:
            yield f"{path} includes {included}, which stands above it in docs/architecture.md."
        if re.match(r"Q[A-Za-z]", included) and path.startswith(WITHOUT_QT):
            yield f"{path} includes {included}, but may not use Qt."


def check(files):
    """Returns whether all is in order, and prints what is not."""
    order = [f"{layer}/" for layer in listed_under("Layers") if layer != "core"]
    order += [f"core/{folder}/" for folder in listed_under("The folders of core")]
    paths = [str(file.relative_to(ROOT)) for file in files]
    faults = [fault for path in paths if not path.startswith("tests/") for fault in faults_of(path, order)]
    for fault in faults:
        print(fault, flush=True)
    return not faults
