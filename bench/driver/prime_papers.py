"""The headline tables of the four papers on prime fields, measured here. docs/papers.md names the papers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from .machine import Build
from .micro import measure_seconds
from .report import Grid

BENCHMARKS = "^bn(256|254-|258|646).*/(one|field/(multiply|square|scale|add|invert))$|^decryption"

# A column is a heading, and the benchmarks whose times add up to it.
Columns = Mapping[str, Sequence[str]]
PAIRING: Columns = {
    "Miller loop": ["miller/one"],
    "final exponentiation": ["final/one"],
    "pairing": ["miller/one", "final/one"],
}
FP2: Columns = {"Fp2 product": ["field/multiply"], "Fp2 square": ["field/square"]}


@dataclass(frozen=True)
class Timings:
    build: Build
    seconds: Mapping[str, float]

    def cycles(self, curve: str, columns: Columns, prefix: str = "") -> list[list[str]]:
        """A row for each backend. On a vertical one it is the share of one lane."""
        cycle = self.seconds["clock_cycle"]
        return [
            [f"{prefix}`{backend}`"]
            + [
                f"{sum(self.seconds[f'{curve}/{backend}/{step}'] for step in steps) / cycle:,.0f}"
                for steps in columns.values()
            ]
            for backend in self.build.curves[curve].backends
        ]


def printed(label: str, *cycles: int) -> list[str]:
    return [label, *(f"{count:,}" for count in cycles)]


def naehrig(timings: Timings, caption: str) -> Grid:
    columns: Columns = {
        **FP2,
        "Fp2 by Fp": ["field/scale"],
        "sum and short reduction": ["field/add"],
        "Fp2 inverse": ["field/invert"],
        "Miller loop": PAIRING["Miller loop"],
        "pairing": PAIRING["pairing"],
    }
    paper = printed("the paper, Core 2 Q6600", 636, 385, 375, 73, 135_255, 2_279_095, 4_416_425)
    return Grid(
        "Naehrig's Table 2",
        caption,
        ["bn256-naehrig", *columns],
        [paper, *timings.cycles("bn256-naehrig", columns)],
    )


def slides(timings: Timings, caption: str) -> Grid:
    columns = {**FP2, **PAIRING}
    paper = printed("the slides, Core i7 860", 435, 342, 1_330_000, 1_000_000, 2_330_000)
    return Grid(
        "The slides' cycle counts",
        caption,
        ["bn254-beuchat", *columns],
        [paper, *timings.cycles("bn254-beuchat", columns)],
    )


def cheung(timings: Timings, caption: str) -> Grid:
    rows = [
        printed("BN126, Design I at 165 MHz", 86_530, 89_581, 176_111),
        printed("BN126, Design II at 250 MHz", 61_116, 81_995, 143_111),
        *timings.cycles("bn254-nogami", PAIRING, "bn254-nogami, "),
        printed("BN128, Design I at 165 MHz", 92_480, 94_101, 192_502),
        *timings.cycles("bn258-cheung", PAIRING, "bn258-cheung, "),
        printed("BN192, Design I at 131 MHz", 401_565, 388_284, 789_849),
        *timings.cycles("bn646-cheung", PAIRING, "bn646-cheung, "),
    ]
    return Grid("Cheung's Table 2", caption, ["", *PAIRING], rows)


def scott(seconds: Mapping[str, float]) -> Grid:
    paper_rsa = 4.5
    rows = []
    for label, name, paper in (
        ("the pairing of a decryption", "pairing", 20.0),
        ("the same with precomputation", "precomputed", 10.2),
        ("RSA-1024 decryption", "rsa", paper_rsa),
        ("`decrypt`, with validation, hashing and wiping", "one", None),
        ("the same in a batch", "batch", None),
    ):
        time = seconds[f"decryption/{name}"]
        theirs = ["", ""] if paper is None else [f"{paper:.1f}", f"{paper / paper_rsa:.1f}"]
        rows.append([label, *theirs, f"{time * 1e6:.0f}", f"{time / seconds['decryption/rsa']:.1f}"])
    header = ["", "the paper, ms", "over RSA", "here, µs", "over RSA"]
    return Grid(
        "Scott's Table 1", "One core. His was a 1 GHz Pentium III; the RSA here is OpenSSL's.", header, rows
    )


def tables(build: Build, rounds: int) -> Iterator[Grid]:
    timings = Timings(build, measure_seconds(build, rounds, BENCHMARKS))
    caption = f"Cycles, here at {1e-9 / timings.seconds['clock_cycle']:.2f} GHz."
    yield from (table(timings, caption) for table in (naehrig, slides, cheung))
    yield scott(timings.seconds)
