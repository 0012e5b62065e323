"""Times sides in turn on pinned cores, and holds them all to the same answers."""

import os
import statistics
import subprocess
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from .inputs import Inputs, Workload
from .machine import BenchError, Build, separate_cores
from .sides import Side


class Trial(NamedTuple):
    workload: Workload
    side: Side

    def __str__(self) -> str:
        w = self.workload
        return (
            f"{self.side.name} ({w.curve.name} {w.operation}, {w.pairs} pairs a job, {w.batch} jobs a call)"
        )


Times = dict[Trial, float]  # seconds a job
NOISE_MARGIN = 0.05


@contextmanager
def confined(cpus: set[int]) -> Iterator[None]:
    """Processes started in this block run only on those CPUs."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cpus)
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def pinned(threads: int) -> AbstractContextManager[None]:
    """One core for each thread."""
    return confined(separate_cores(threads))


def on_other_cores() -> AbstractContextManager[None]:
    """Away from what is pinned to one core."""
    return confined(separate_cores(2) - separate_cores(1))


class Runner:
    """A runner process, which sleeps between its turns."""

    def __init__(
        self, name: str, command: Sequence[str | Path], jobs: int, threads: int, stack: ExitStack
    ) -> None:
        self._name = name
        with pinned(threads):
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.pid = stack.enter_context(process).pid
        assert process.stdin and process.stdout
        self._requests, self._replies = process.stdin, process.stdout
        self.answers = [self._reply() for _ in range(jobs)]

    def time(self, window: float) -> float:
        print(window, file=self._requests, flush=True)
        return float(self._reply())

    def _reply(self) -> str:
        if line := self._replies.readline():
            return line.rstrip()
        raise BenchError(f"{self._name} stopped")


def take_turns(runners: Sequence[Runner], rounds: int) -> list[tuple[float, ...]]:
    """The times of each runner. A turn is one pass, since it must be short for a quiet spell to hold it."""
    samples: list[list[float]] = []
    end = time.monotonic() + 0.1 * rounds * len(runners)
    while len(samples) < rounds or time.monotonic() < end:
        samples.append([runner.time(0) for runner in runners])
    return list(zip(*samples, strict=True))


def best_times(runners: Sequence[Runner], rounds: int) -> list[float]:
    return [min(times) for times in take_turns(runners, rounds)]


class Command:
    """The pairlane command, from its start to its exit, reading one file and writing another."""

    def __init__(self, trial: Trial, program: Path, jobs: Path) -> None:
        w, side = self._trial = trial
        options = ["--curve", w.curve.name, "--backend", side.variant, "--threads", str(side.threads)]
        self._arguments = [str(program), w.operation, *options, str(jobs)]
        self._output = jobs.with_suffix(".out")
        self.time(0)
        self.answers = self._output.read_text().splitlines()

    def time(self, _window: float) -> float:
        with self._output.open("wb") as output, pinned(self._trial.side.threads):
            start = time.perf_counter()
            status = subprocess.call(self._arguments, stdout=output)
            elapsed = time.perf_counter() - start
        if status not in (0, 1):  # 1 says that a check was false
            raise BenchError(f"{self._trial} exited with status {status}")
        return elapsed / self._trial.workload.jobs


class Referee:
    def __init__(self, build: Build, scratch: Path, rounds: int, window: float) -> None:
        self.rounds = rounds
        self.window = window  # seconds for which a turn lasts, at least
        self.history: list[tuple[Trial, list[float]]] = []
        self.scratch = scratch
        self._build = build
        self._inputs = Inputs(build, scratch)
        self._first_answers: dict[tuple[str, str, int, int], tuple[int, Trial]] = {}

    def measure(self, trials: Iterable[Trial], repeats: int = 1, brief: bool = False) -> Times:
        """Each round gives every trial one turn, so that a slow spell of the machine falls on all alike.

        A brief turn is a single pass.
        """
        samples: dict[Trial, list[float]] = {trial: [] for trial in trials}
        with ExitStack() as stack:
            timers = {trial: self.start(trial, stack) for trial in samples}
            for _ in range(self.rounds * repeats):
                for trial, timer in timers.items():
                    samples[trial].append(timer.time(0 if brief else self.window))
        self.history += samples.items()
        return {trial: min(seconds) for trial, seconds in samples.items()}

    def noise(self) -> float:
        """By what fraction a trial's median round was slower than its best, on average."""
        return statistics.fmean(statistics.median(seconds) / min(seconds) - 1 for _, seconds in self.history)

    def start(self, trial: Trial, stack: ExitStack) -> Runner | Command:
        w, side = trial
        timer: Runner | Command
        if side.runner:
            jobs = self._inputs.packed_file(w)
            arguments = [
                w.curve.name,
                w.operation,
                w.points,
                w.pairs,
                w.batch,
                jobs,
                side.variant,
                side.threads,
            ]
            command = [str(self._build.runner(side.runner)), *map(str, arguments)]
            timer = Runner(str(trial), command, w.jobs, side.threads, stack)
        else:
            timer = Command(trial, self._build.command, self._inputs.text_file(w))
        self._compare(trial, timer.answers)
        return timer

    def _compare(self, trial: Trial, answers: Sequence[str]) -> None:
        w = trial.workload
        if len(answers) != w.jobs:
            raise BenchError(f"{trial} gave {len(answers)} answers to {w.jobs} jobs")
        for number, answer in zip(w.job_numbers, answers, strict=True):
            job = (w.curve.name, w.operation, w.pairs, number)
            expected, witness = self._first_answers.setdefault(job, (hash(answer), trial))
            if hash(answer) != expected:
                raise BenchError(f"{trial} and {witness} give different answers to job {number}")
