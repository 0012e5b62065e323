"""Tables of comparisons, as Markdown and as JSON."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field


@dataclass(frozen=True)
class Row:
    """pairlane against a baseline. Times are in seconds."""

    labels: tuple[str, ...]
    seconds: float
    baseline: str
    baseline_seconds: float
    target: float | None = None  # the least speed-up that will do
    goal: float | None = None  # the one hoped for

    @property
    def speedup(self) -> float:
        return self.baseline_seconds / self.seconds

    @property
    def missed(self) -> bool:
        return self.target is not None and self.speedup < self.target

    def cells(self) -> list[str]:
        # Rounded down, so that a near miss never prints as its target.
        speedup = math.floor(self.speedup * 100) / 100
        verdict = "" if self.target is None else f"{self.target:g}x {'**missed**' if self.missed else 'met'}"
        if self.goal is not None:
            verdict += f"; goal {self.goal:g}x {'not ' * (self.speedup < self.goal)}reached"
        times = [f"{self.seconds * 1e6:,.1f}", self.baseline, f"{self.baseline_seconds * 1e6:,.1f}"]
        return [*self.labels, *times, f"{speedup:.2f}x", verdict]


@dataclass(frozen=True)
class Table:
    title: str
    caption: str
    labels: tuple[str, ...]
    baseline: str = "fastest peer"
    rows: list[Row] = field(default_factory=list)

    def markdown(self) -> str:
        header = [*self.labels, "µs", self.baseline, "its µs", "speed-up", "target"]
        rule = [*("---" for _ in self.labels), "--:", "---", "--:", "--:", "---"]
        return markdown_table(self.title, self.caption, (header, rule, *(row.cells() for row in self.rows)))

    def json(self) -> dict[str, object]:
        rows = [asdict(row) | {"speedup": row.speedup, "missed": row.missed} for row in self.rows]
        return asdict(self) | {"rows": rows}


@dataclass(frozen=True)
class Grid:
    """Figures with no baseline and no target. The first column holds labels."""

    title: str
    caption: str
    header: Sequence[str]
    cells: Sequence[Sequence[str]]

    def markdown(self) -> str:
        rule = ["---", *("--:" for _ in self.header[1:])]
        return markdown_table(self.title, self.caption, (self.header, rule, *self.cells))

    def json(self) -> dict[str, object]:
        return asdict(self)


@dataclass(frozen=True)
class Finding:
    """A figure that must be at least, or at most, a target."""

    what: str
    value: float
    unit: str
    detail: str = ""
    least: float = -math.inf
    most: float = math.inf

    @property
    def missed(self) -> bool:
        return not self.least <= self.value <= self.most

    def cells(self) -> list[str]:
        target = f"at least {self.least:g}" if self.least > -math.inf else f"at most {self.most:g}"
        verdict = "**missed**" if self.missed else "met"
        return [self.what, f"{self.value:.3g} {self.unit}", self.detail, f"{target}: {verdict}"]


@dataclass(frozen=True)
class Findings:
    title: str
    caption: str
    rows: Sequence[Finding]

    def markdown(self) -> str:
        header = ["", "measured", "", "target"]
        rows = (row.cells() for row in self.rows)
        return markdown_table(self.title, self.caption, (header, ["---"] * 4, *rows))

    def json(self) -> dict[str, object]:
        fields = ("what", "value", "unit", "detail", "missed")
        return asdict(self) | {"rows": [{name: getattr(row, name) for name in fields} for row in self.rows]}


Printed = Table | Grid | Findings


def markdown_table(title: str, caption: str, rows: Iterable[Iterable[str]]) -> str:
    return "\n".join([f"### {title}", "", caption, "", *(f"| {' | '.join(cells)} |" for cells in rows)])


def targets(tables: Iterable[Printed]) -> Iterator[tuple[str, bool]]:
    """The name of each, and whether it was missed."""
    for table in tables:
        if isinstance(table, Findings):
            yield from ((f"{table.title}: {row.what}", row.missed) for row in table.rows)
        elif isinstance(table, Table):
            targeted = (row for row in table.rows if row.target is not None)
            yield from ((f"{table.title}: {', '.join(row.labels)}", row.missed) for row in targeted)


def summary(tables: Sequence[Printed]) -> str:
    every = list(targets(tables))
    missed = [f"- Missed: {name}" for name, is_missed in every if is_missed]
    return "\n".join([f"{len(every) - len(missed)} of {len(every)} targets met.", *missed])
