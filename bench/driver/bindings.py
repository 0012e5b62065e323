"""What Rust, Go and Python add to a call, and what a batcher gains for threads that have one item each."""

import statistics
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from operator import truediv

from .machine import BenchError
from .measure import Runner, best_times, take_turns
from .report import Finding, Findings, Printed, Row, Table
from .sides import BLST
from .verifiers import SINGLES, Verifiers

MOST_PERCENT = {64: 3, 1: 10}  # by the items of a call
THREADS = 64
BATCHER_TARGET = 4.0


@dataclass(frozen=True)
class Bindings:
    verifiers: Verifiers

    def commands(self) -> dict[str, list[str]]:
        build = self.verifiers.build
        return {
            "Rust": [str(build.runner("crate"))],
            "Go": [str(build.runner("go")), "package"],
            "Python": [sys.executable, "-B", str(build.root.parent / "bench" / "runners" / "module.py")],
        }

    def overheads(self, workload: str, batch: int) -> Iterator[Finding]:
        jobs = max(batch, SINGLES)
        arguments = [str(self.verifiers.file(workload)), workload, str(batch)]
        with ExitStack() as stack:
            runners = [self.verifiers.ours(stack, workload, jobs, batch)]
            runners += [
                Runner(name, command + arguments, jobs, 1, stack) for name, command in self.commands().items()
            ]
            require_true(runners)
            own, *others = take_turns(runners, 2 * self.verifiers.rounds)
        for name, times in zip(self.commands(), others, strict=True):
            percent = 100 * statistics.median(map(truediv, times, own)) - 100
            detail = f"at best {1e6 * min(times):,.1f} against {1e6 * min(own):,.1f} µs an item"
            yield Finding(f"{name}, {workload}, {batch}", percent, "%", detail, most=MOST_PERCENT[batch])

    def crowds(self) -> Iterator[Row]:
        build, file = self.verifiers.build, str(self.verifiers.scratch / "crowd.txt")
        commands = {
            "C++": [str(build.runner("verify")), "crowd", file, str(THREADS)],  # which writes the file
            "Rust": [*self.commands()["Rust"], file, "crowd", "1"],
            "Go": [*self.commands()["Go"], file, "crowd", "1"],
            BLST.name: [str(build.runner("go")), "crowd", file],
        }
        with ExitStack() as stack:
            runners = [Runner(name, command, THREADS, 2, stack) for name, command in commands.items()]
            require_true(runners)
            *ours, theirs = best_times(runners, 2 * self.verifiers.rounds)
        for name, seconds in zip(commands, ours, strict=False):
            yield Row((name,), seconds, BLST.name, theirs, BATCHER_TARGET)

    def tables(self) -> Iterator[Printed]:
        yield Findings(
            "Bindings",
            "The time over that of C++, on one core, for a call of that many items, which are made from "
            "their bytes in each call. A figure is the median over the turns.",
            [
                finding
                for workload in ("bls", "bls-same-message", "check")
                for batch in MOST_PERCENT
                for finding in self.overheads(workload, batch)
            ],
        )
        yield Table(
            "The batcher",
            f"For each signature, when {THREADS} threads or goroutines on two cores each verify one at once. "
            "They have one message, and validated keys.",
            ("from",),
            "each thread calls",
            list(self.crowds()),
        )


def require_true(runners: list[Runner]) -> None:
    if any(set(runner.answers) != {"true"} for runner in runners):
        raise BenchError("a binding gives a wrong verdict")
