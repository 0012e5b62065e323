"""The questions that the benchmark asks, and the targets for their answers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from . import daemon_load, daemon_mix, eta_paper, plot, prime_papers
from .bindings import Bindings
from .blobs import Blobs
from .inputs import Operation, Points, Workload
from .machine import Build, Curve
from .measure import NOISE_MARGIN, Referee, Times, Trial
from .report import Findings, Grid, Printed, Row, Table
from .sides import GNARK, SINGLE_CALLS, Side, command, engine, peers
from .sums import Sums
from .verifiers import Verifiers

LONG_PRODUCT = 512

# What `auto` must gain over the fastest peer, by job and curve.
THROUGHPUT_TARGETS = {
    ("pair", "bn254"): 2.2,
    ("pair", "bls12-381"): 2.0,
    ("product", "bn254"): 2.6,
    ("product", "bls12-381"): 2.2,
    ("check2", "bn254"): 2.2,
    ("check4", "bls12-381"): 2.1,
}
SSE2_TARGET = 1.4
TWO_THREADS_TARGET = 1.85
TWO_THREADS_REPEATS = 4  # a virtual machine has both of its cores undisturbed less often than one
LATENCY_TARGET = 1.1
PREPARED_TARGET = 1.8
SPLIT_PAIRING_TARGET = 1.6
SPLIT_PAIRING_REPEATS = 60

BATCH_SIZES = (1, 2, 3, 4, 5, 8, 16, 64, 1024, 65536)
PEER_SAMPLE = 1024
LANES = {"ifma-vertical": 8, "avx512-vertical": 8, "avx2-vertical": 4, "sse2-vertical": 2}


@dataclass(frozen=True)
class Context:
    referee: Referee
    build: Build
    curves: Sequence[Curve]  # those with peers
    backend_filter: Sequence[str]  # empty for all
    quick: bool
    plots: Path  # a folder

    def backends(self, curve: Curve) -> list[str]:
        """For the suites that have a row for each backend."""
        return [b for b in ("auto", *curve.backends) if not self.backend_filter or b in self.backend_filter]


def against_fastest(
    times: Times, ours: Trial, theirs: Sequence[Trial], labels: tuple[str, ...], target: float | None
) -> Row:
    """Times are divided by the pairs in a job if it is a product."""
    fastest = min(theirs, key=times.__getitem__)
    share = ours.workload.pairs if ours.workload.operation == "product" else 1
    return Row(labels, times[ours] / share, fastest.side.name, times[fastest] / share, target)


def trials(workload: Workload, sides: Sequence[Side]) -> list[Trial]:
    return [Trial(workload, side) for side in sides]


def one_call(curve: Curve, operation: Operation, pairs: int, jobs: int) -> Workload:
    return Workload(curve, operation, pairs, jobs, batch=jobs)


def throughput(context: Context) -> Iterator[Table]:
    """pairings, products and checks from bytes, on every backend"""
    total = 128 if context.quick else LONG_PRODUCT
    kinds: dict[str, tuple[Operation, int]] = {
        "pair": ("pair", 1),
        "product": ("product", total),
        "check2": ("check", 2),
        "check4": ("check", 4),
    }
    for curve in context.curves:
        table = Table(
            f"Throughput on {curve.name}",
            f"One core, {total} pairs a call, from encoded bytes with every point validated. "
            "Times are for one job, or for one pair of the product.",
            ("job", "backend"),
        )
        for kind, (operation, pairs) in kinds.items():
            workload = one_call(curve, operation, pairs, total // pairs)
            ours = trials(workload, [engine(backend) for backend in context.backends(curve)])
            theirs = trials(workload, peers(workload))
            times = context.referee.measure(theirs + ours)
            for trial in ours:
                target = THROUGHPUT_TARGETS.get((kind, curve.name)) if trial.side.variant == "auto" else None
                table.rows.append(against_fastest(times, trial, theirs, (kind, trial.side.name), target))
        yield table


def sse2(context: Context) -> Iterator[Table]:
    """sse2-vertical against portable"""
    jobs = 32 if context.quick else 512
    table = Table(
        "Two SSE2 lanes against plain C++",
        f"One core, {jobs} pairings a call on `sse2-vertical`, from encoded bytes. Times are per job.",
        ("curve",),
        "baseline",
    )
    for curve in context.curves:
        if "sse2-vertical" in curve.backends:
            workload = one_call(curve, "pair", 1, jobs)
            portable, vertical = trials(workload, [engine("portable"), engine("sse2-vertical")])
            times = context.referee.measure([portable, vertical])
            table.rows.append(against_fastest(times, vertical, [portable], (curve.name,), SSE2_TARGET))
    if table.rows:
        yield table


def threads(context: Context) -> Iterator[Table]:
    """two threads against one, in process and through the command"""
    count = 1024 if context.quick else 16384
    table = Table(
        "Two threads against one",
        f"Wall time for one of {count:,} pairs, from encoded bytes, on two cores, "
        f"over {TWO_THREADS_REPEATS} times the usual rounds. "
        "The command's includes its start, reading hex from a file and writing hex to another.",
        ("curve", "work", "caller"),
        "baseline",
    )
    for curve in context.curves:
        works = {
            "pairings": one_call(curve, "pair", 1, count),
            "one product": one_call(curve, "product", count, 1),
        }
        for work, workload in works.items():
            for caller, side in (("in process", engine), ("command", command)):
                one, two = trials(workload, [replace(side("auto", 1), name="one thread"), side("auto", 2)])
                times = context.referee.measure([one, two], TWO_THREADS_REPEATS)
                labels = (curve.name, work, caller)
                table.rows.append(against_fastest(times, two, [one], labels, TWO_THREADS_TARGET))
    yield table


def latency(context: Context) -> Iterator[Table]:
    """one pairing alone, and one 2-pair check alone"""
    kinds: dict[str, tuple[Operation, int]] = {"pair": ("pair", 1), "check2": ("check", 2)}
    forms: tuple[Points, ...] = ("encoded", "validated")
    for curve in context.curves:
        table = Table(
            f"One job alone on {curve.name}",
            "One core, one job a call, by a single call or a one-thread `Engine` on the backend named. "
            "The time for encoded points includes their validation.",
            ("job", "points", "call"),
        )
        sides = [SINGLE_CALLS, *(engine(backend) for backend in context.backends(curve))]
        for kind, (operation, pairs) in kinds.items():
            for points in forms:
                workload = Workload(curve, operation, pairs, jobs=8, batch=1, points=points)
                ours, theirs = trials(workload, sides), trials(workload, peers(workload))
                times = context.referee.measure(theirs + ours)
                for trial in ours:
                    target = LATENCY_TARGET if trial.side == SINGLE_CALLS else None
                    labels = (kind, points, trial.side.name)
                    table.rows.append(against_fastest(times, trial, theirs, labels, target))
        yield table


def measure_sizes(context: Context, curve: Curve) -> dict[int, Row]:
    """All sizes share their rounds, since they are compared with each other too."""
    ours: dict[int, Trial] = {}
    theirs: dict[int, list[Trial]] = {}
    for size in BATCH_SIZES[:-1] if context.quick else BATCH_SIZES:
        workload = Workload(curve, "pair", 1, jobs=max(size, 32 // size * size), batch=size)
        ours[size] = Trial(workload, engine("auto"))
        if size > PEER_SAMPLE:
            workload = replace(workload, jobs=PEER_SAMPLE, batch=PEER_SAMPLE, stride=size // PEER_SAMPLE)
        theirs[size] = trials(workload, peers(workload))
    times = context.referee.measure(trial for size in ours for trial in (*theirs[size], ours[size]))
    return {n: against_fastest(times, ours[n], theirs[n], (curve.name, f"{n:,}"), 1.0) for n in ours}


def against_smaller_sizes(curve: Curve, rows: dict[int, Row]) -> Iterator[Row]:
    """Each size is held to the best before it, so that small rises cannot add up."""
    full = [size for size in rows if size % LANES.get(curve.backends[0], 1) == 0]
    for i, size in enumerate(full[1:], start=1):
        best = min(full[:i], key=lambda smaller: rows[smaller].seconds)
        yield Row(rows[size].labels, rows[size].seconds, f"{best:,}", rows[best].seconds, 1 - NOISE_MARGIN)


def sizes(context: Context) -> Iterator[Table]:
    """the cost of a pairing at batch sizes from 1 to 65,536, also as a plot"""
    measured = {curve: measure_sizes(context, curve) for curve in context.curves}
    plot.draw_batch_sizes({c.name: rows for c, rows in measured.items()}, context.plots / "batch-sizes.svg")
    yield Table(
        "Batch sizes",
        "One core, `auto`, from encoded bytes, no point repeated. Times are for one pairing. "
        f"Of a batch larger than {PEER_SAMPLE:,}, the peers do {PEER_SAMPLE:,} evenly spaced jobs.",
        ("curve", "batch size"),
        rows=[row for rows in measured.values() for row in rows.values()],
    )
    yield Table(
        "Larger batches cost no more",
        f"The same times at multiples of the lane width, with a margin of {NOISE_MARGIN:.0%} for noise.",
        ("curve", "batch size"),
        "best smaller size",
        [row for curve, rows in measured.items() for row in against_smaller_sizes(curve, rows)],
    )


def prepared(context: Context) -> Iterator[Table]:
    """a product over prepared G2 points, against gnark-crypto's"""
    pairs = 64 if context.quick else LONG_PRODUCT
    table = Table(
        "A product over prepared G2 points",
        f"One core, {pairs} validated G1 points and as many prepared G2 points. Times are for one pair. "
        "gnark-crypto's `PairFixedQ` overwrites its lines, which are restored off the clock.",
        ("curve", "backend"),
        "peer",
    )
    for curve in context.curves:
        workload = Workload(curve, "product", pairs, jobs=1, batch=1, points="prepared")
        ours = trials(workload, [engine(backend) for backend in context.backends(curve)])
        theirs = [Trial(workload, GNARK)]
        times = context.referee.measure(theirs + ours)
        for trial in ours:
            target = PREPARED_TARGET if trial.side.variant == "auto" else None
            table.rows.append(against_fastest(times, trial, theirs, (curve.name, trial.side.name), target))
    yield table


def papers(context: Context) -> Iterator[Table | Grid]:
    """each paper's headline tables beside ours, and one eta pairing on two threads"""
    yield from prime_papers.tables(context.build, context.referee.rounds)
    yield from eta_paper.tables(context.build, context.referee.rounds)
    table = Table(
        "One eta pairing on two threads",
        "Wall time for a call of one job. That for encoded points includes their validation; validated ones "
        f"need none. A turn is four calls, and a round {SPLIT_PAIRING_REPEATS} turns.",
        ("curve", "backend", "points"),
        "baseline",
    )
    forms: tuple[Points, ...] = ("encoded", "validated")
    for name, backend, points in product(eta_paper.CURVES, ("sse2-horizontal", "auto"), forms):
        curve = context.build.curves[name]
        if backend in context.backends(curve):
            workload = Workload(curve, "pair", 1, jobs=4, batch=1, points=points)
            one, two = trials(workload, [replace(engine(backend), name="one thread"), engine(backend, 2)])
            times = context.referee.measure([one, two], SPLIT_PAIRING_REPEATS, brief=True)
            target = None if backend == "auto" else SPLIT_PAIRING_TARGET
            table.rows.append(against_fastest(times, two, [one], (name, backend, points), target))
    yield table


def verifiers(context: Context) -> Verifiers:
    return Verifiers(
        context.build, context.referee.scratch, context.referee.rounds, 256 if context.quick else 1024
    )


def verify(context: Context) -> Iterator[Printed]:
    """BLS, Groth16 and KZG from bytes, beside the peers"""
    yield from verifiers(context).beside_peers()


def scaling(context: Context) -> Iterator[Printed]:
    """the verifiers at each small batch size, and the share of a large batch that runs on one thread"""
    yield from verifiers(context).scaling()


def false(context: Context) -> Iterator[Printed]:
    """the verifiers and randomized checks with false items"""
    yield from verifiers(context).false_items()


def sums(context: Context) -> Sums:
    return Sums(context.build, context.referee.scratch, context.referee.rounds, context.quick)


def signatures(context: Context) -> Iterator[Printed]:
    """BLS as a consensus client uses it: small batches and committees, under validated keys"""
    yield sums(context).signatures()


def msm(context: Context) -> Iterator[Printed]:
    """multi-scalar multiplications of 1 to 65,536 points"""
    yield from map(sums(context).multiplications, context.curves)


def keys(context: Context) -> Iterator[Printed]:
    """validating keys, and loading a table of a million"""
    yield from sums(context).keys()


def blobs(context: Context) -> Iterator[Printed]:
    """Ethereum's blobs and cells, beside c-kzg-4844, go-eth-kzg and rust-eth-kzg"""
    yield from Blobs(context.build, context.referee.scratch, context.referee.rounds).tables()


def bindings(context: Context) -> Iterator[Printed]:
    """Rust, Go and Python beside C++, and the batcher beside blst"""
    yield from Bindings(verifiers(context)).tables()


def daemon(context: Context) -> Iterator[Findings]:
    """the daemon: throughput, latency, shares, memory, overload and the loss of a machine"""
    yield daemon_load.findings(context.build, context.referee, context.quick, context.plots / "latency.svg")
    yield from daemon_mix.findings(
        context.build, context.referee.scratch, context.referee.rounds, context.quick
    )


SUITES: dict[str, Callable[[Context], Iterator[Printed]]] = {
    suite.__name__: suite
    for suite in (
        throughput,
        sse2,
        threads,
        latency,
        sizes,
        prepared,
        verify,
        scaling,
        false,
        signatures,
        msm,
        keys,
        blobs,
        bindings,
        papers,
        daemon,
    )
}
