"""Runs pairlane-micro."""

import json
import math
import subprocess

from .machine import Build
from .measure import pinned

TURNS_A_ROUND = 4
TURN_SECONDS = 0.01


def measure_seconds(build: Build, rounds: int, pattern: str) -> dict[str, float]:
    """The best time for one item of each benchmark that matches, and of `clock_cycle`, in shuffled turns."""
    options = {
        "filter": f"{pattern}|^clock_cycle",
        "repetitions": TURNS_A_ROUND * rounds,
        "min_time": TURN_SECONDS,
        "enable_random_interleaving": "true",
        "format": "json",
    }
    with pinned(1):
        output = subprocess.check_output(
            [build.micro, *(f"--benchmark_{name}={value}" for name, value in options.items())]
        )
    best: dict[str, float] = {}
    for run in json.loads(output)["benchmarks"]:
        if run["run_type"] == "iteration":
            best[run["name"]] = min(run["each"], best.get(run["name"], math.inf))
    return best
