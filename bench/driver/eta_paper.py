"""Tables 1 to 3 of the paper below, measured here and set beside the printed figures.

Bhattacharya, Das, Roychowdhury, Bellur and Iyer, "SIMD-based implementations of eta pairing over finite
fields of small characteristics". Their machine was a Xeon E5410.
"""

from collections.abc import Iterator

from .machine import Build
from .micro import measure_seconds
from .report import Grid

FIELD_OPERATIONS = ("add", "multiply", "raise", "lower", "invert")

# Cycles for the first four of those, and millions of cycles for a pairing, under our name for each mode.
PRINTED: dict[str, dict[str, tuple[tuple[float, ...], float]]] = {
    "eta2-1223": {
        "portable": ((44.5, 16098.2, 471.3, 2831), 75.2),
        "sse2-horizontal": ((21.2, 13019.4, 534.8, 3051.2), 62.2),
        "sse2-vertical": ((21.7, 9587.9, 445.9, 2253.7), 41.9),
    },
    "eta3-509": {
        "portable": ((38.1, 14277.6, 946.8, 5769.9), 59.4),
        "sse2-horizontal": ((22.2, 12071.5, 1045.3, 5833.5), 50.8),
        "sse2-vertical": ((19.1, 10002, 785.8, 4130.1), 42.8),
    },
}
CURVES = tuple(PRINTED)
FIELDS = {"eta2-1223": ("Table 1: F(2^1223)", "square"), "eta3-509": ("Table 2: F(3^509)", "cube")}


def beside(measured: str, printed: float | None) -> str:
    return measured if printed is None else f"{measured} ({printed:,g})"


def tables(build: Build, rounds: int) -> Iterator[Grid]:
    seconds = measure_seconds(build, rounds, "^eta")
    cycle = seconds["clock_cycle"]
    pairings = []
    for curve, (title, power) in FIELDS.items():
        rows = []
        for backend in reversed(build.curves[curve].backends):
            printed_field, printed_pairing = PRINTED[curve].get(backend, ((), None))
            printed = dict(zip(FIELD_OPERATIONS, printed_field, strict=False))
            cells = [f"`{backend}`"]
            for operation in FIELD_OPERATIONS:
                cycles = seconds[f"{curve}/{backend}/field/{operation}"] / cycle
                cells.append(beside(f"{cycles:,.{int(operation == 'add')}f}", printed.get(operation)))
            rows.append(cells)

            miller, final, subgroup = (
                seconds[f"{curve}/{backend}/{step}"] for step in ("miller/one", "final/one", "subgroup/g1")
            )
            validated = miller + final + 2 * subgroup
            pairing = beside(f"{(miller + final) / cycle / 1e6:.2f}", printed_pairing)
            pairings.append(
                [
                    f"{curve}, `{backend}`",
                    pairing,
                    f"{validated / cycle / 1e6:.2f}",
                    f"{validated * 1e6:,.0f}",
                ]
            )
        yield Grid(
            title,
            "Cycles for one element, reduction included. The printed figure is in brackets.",
            ("backend", "add", "multiply", power, f"{power} root", "invert"),
            rows,
        )
    yield Grid(
        "Table 3: one pairing",
        f"Millions of cycles, at {1e-9 / cycle:.2f} GHz. The printed figure is in brackets.",
        ("curve and backend", "pairing", "with both subgroup tests", "the same in µs"),
        pairings,
    )
