"""What consensus clients and provers run: signatures under validated keys, sums, and tables of keys."""

import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .machine import BenchError, Build, Curve
from .measure import Runner, best_times, pinned
from .report import Finding, Findings, Printed, Row, Table
from .sides import BLST, GNARK, MCL

Entry = tuple[str, str, Sequence[object]]  # a side's name, its runner, and the arguments after the file


class Signatures(NamedTuple):
    label: str
    batch: int
    keys: int  # in each item
    to_a_message: int
    target: float
    goal: float


SIGNATURES = (
    Signatures("one signature", 1, 1, 1, 1.3, 1.8),
    *(Signatures(f"{n} on one message", n, 1, n, 1.3, 2) for n in (2, 4, 8)),
    *(Signatures(f"{n} on one message", n, 1, n, 2, 3.5) for n in (64, 128)),
    Signatures("8 distinct messages", 8, 1, 1, 1.6, 3),
    Signatures("64 distinct messages", 64, 1, 1, 2.2, 3),
    Signatures("one aggregate of 512 keys", 1, 512, 1, 1.3, 3),
    Signatures("64 aggregates of 512 keys", 64, 512, 1, 2, 3),
)
MSM_SIZES = (64, 256, 4096, 65536)
FIXED_SIZES = (64, 4096)
VALIDATED_KEYS = 32768  # a table validates 16,384 at a time, so a million cost as much for each
MILLION = 1_000_000


@dataclass(frozen=True)
class Sums:
    build: Build
    scratch: Path
    rounds: int
    quick: bool

    def goal(self, goal: float, batch: int) -> float:
        has_ifma = self.build.curves["bls12-381"].backends[0] == "ifma-vertical"
        return 3 * goal if has_ifma and batch >= 64 else goal

    def race(self, workload: str, jobs: int, sides: Sequence[Entry]) -> tuple[float, str, float]:
        """Gives the first side's time, and the fastest other's."""
        file = self.scratch / "points.txt"
        with ExitStack() as stack:
            runners = [
                Runner(name, [self.build.runner(runner), workload, file, *map(str, own)], jobs, 1, stack)
                for name, runner, own in sides
            ]
            for (name, _, _), runner in zip(sides, runners, strict=True):
                if runner.answers != runners[0].answers or "false" in runner.answers:
                    raise BenchError(f"{name} gives other answers on {workload}")
            own, *others = best_times(runners, self.rounds)
        return own, sides[1 + others.index(min(others))][0], min(others)

    def signatures(self) -> Table:
        table = Table(
            "Signatures under validated keys",
            "For one call, on one core. Signatures are compressed, and their validation is timed.",
            ("work",),
        )
        for label, batch, keys, to_a_message, target, goal in SIGNATURES:
            jobs = max(batch, 4)
            sides: list[Entry] = [("pairlane", "points", (jobs, batch, keys, to_a_message))]
            sides += [(peer.name, "go", (peer.variant, batch)) for peer in (BLST, GNARK)]
            own, peer, other = self.race("signatures", jobs, sides)
            table.rows.append(Row((label,), own * batch, peer, other * batch, target, self.goal(goal, batch)))
        return table

    def multiplication(self, curve: Curve, group: str, points: int, call: str) -> tuple[float, str, float]:
        jobs = max(1, 16 // points)
        sides: list[Entry] = [("pairlane", "points", (jobs, curve.name, group, points, call))]
        if call == "fixed":
            return self.race(
                "msm", jobs, [*sides, ("`msm`", "points", (jobs, curve.name, group, points, "msm"))]
            )
        peers = (BLST, GNARK) if curve.name == "bls12-381" else (GNARK,)
        sides += [(peer.name, "go", (peer.variant, curve.name, group)) for peer in peers]
        return self.race("msm", jobs, [*sides, (MCL, f"mcl-{curve.name}", (group,))])

    def multiplications(self, curve: Curve) -> Table:
        table = Table(
            f"Multi-scalar multiplication on {curve.name}",
            "For one call, on one core, with validated points and full scalars. One point is `multiply`, "
            "which runs in constant time, as of the peers only blst does. The peers' sums stay projective.",
            ("group", "points"),
        )
        for group in ("g1", "g2"):
            table.rows.append(Row((group, "1"), *self.multiplication(curve, group, 1, "multiply"), 1, 1.3))
            for points in MSM_SIZES[:-1] if self.quick else MSM_SIZES:
                times = self.multiplication(curve, group, points, "msm")
                table.rows.append(Row((group, f"{points:,}"), *times, 1.5, self.goal(2.5, points)))
            for points in FIXED_SIZES:
                times = self.multiplication(curve, group, points, "fixed")
                table.rows.append(Row((group, f"{points:,}, fixed"), *times))
        return table

    def load(self, file: Path) -> tuple[float, float]:
        """The seconds from a process's start to its end, and its most resident megabytes."""
        start = time.perf_counter()
        with pinned(1):
            process = subprocess.Popen([self.build.runner("points"), "load", file], stdout=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode != 0:
            raise BenchError("the key table did not load")
        return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6

    def keys(self) -> Iterator[Printed]:
        count = VALIDATED_KEYS // 8 if self.quick else VALIDATED_KEYS
        sides: list[Entry] = [("pairlane", "points", (count,))]
        own, peer, other = self.race("keys", 1, sides + [(p.name, "go", (p.variant,)) for p in (BLST, GNARK)])
        row = Row(("a compressed key in G1",), own / count, peer, other / count, 2, self.goal(4, count))
        yield Table("Validating keys", f"For each of {count:,}, on one core.", ("work",), rows=[row])
        if self.quick:
            return
        file = self.scratch / "keys.table"
        subprocess.run([self.build.runner("points"), "save", file, str(MILLION)], check=True)
        seconds, megabytes = min(self.load(file) for _ in range(self.rounds))
        yield Findings(
            "Loading a million keys",
            "A whole process on one core, with the file in the page cache.",
            [Finding("time", seconds, "s", most=1), Finding("memory", megabytes, "MB", most=130)],
        )
