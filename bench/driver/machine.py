"""What is measured on: the CPU, its cores, and the build of pairlane."""

import json
import os
import platform
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path


class BenchError(Exception):
    """The run cannot give honest figures."""


@dataclass(frozen=True)
class Curve:
    name: str
    backends: tuple[str, ...]  # best for batches first
    g1_bytes: int
    g2_bytes: int

    @property
    def pair_bytes(self) -> int:
        return self.g1_bytes + self.g2_bytes


class Build:
    """A build directory in which `./dev bench` has built the runners."""

    def __init__(self, root: Path) -> None:
        self.root = root
        described = json.loads(subprocess.check_output([self.runner("pairlane"), "describe"]))
        self.version: str = described["version"]
        self.compiler: str = described["compiler"]
        self.curves = {
            name: Curve(name, tuple(curve["backends"]), curve["g1_bytes"], curve["g2_bytes"])
            for name, curve in described["curves"].items()
        }

    def runner(self, name: str) -> Path:
        return self.root / "bench" / "bin" / f"runner-{name}"

    @property
    def command(self) -> Path:
        return self.root / "bin" / "pairlane"

    @property
    def daemon(self) -> Path:
        return self.root / "bin" / "pairlaned"

    @property
    def haproxy(self) -> Path:
        return self.root / "tools" / "bin" / "haproxy"

    @property
    def micro(self) -> Path:
        return self.root / "bin" / "pairlane-micro"

    def go_version(self) -> str:
        return subprocess.check_output(["go", "version", self.runner("go")], text=True).split()[-1]


def cpu_name() -> str:
    """With the family and model, since a virtual machine's brand name often hides the generation."""
    text = Path("/proc/cpuinfo").read_text()
    fields = dict(re.findall(r"^(model name|cpu family|model)\s*: (.*)$", text, re.MULTILINE))
    if len(fields) < 3:
        return platform.machine()
    return f"{fields['model name']} (family {fields['cpu family']}, model {fields['model']})"


def separate_cores(count: int) -> set[int]:
    """Usable CPUs of which no two are threads of one core. CPU 0 takes the most interrupts, so it is last."""
    cores: dict[str, int] = {}
    for cpu in sorted(os.sched_getaffinity(0), reverse=True):
        siblings = Path(f"/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list")
        cores.setdefault(siblings.read_text() if siblings.exists() else str(cpu), cpu)
    if len(cores) < count:
        raise BenchError(f"this suite needs {count} cores, and only {len(cores)} can be used")
    return set(list(cores.values())[:count])


def cpu_seconds(pid: int) -> float:
    """Of the threads that the process now has."""
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9
