"""The batch-size plot, as SVG with no background, in colours that read on light and dark pages."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib import style
from matplotlib.figure import Figure

from .report import Row

INK, OURS, THEIRS = "#768390", "#2f81f7", "#d1651b"
INKED = ("text.", "axes.label", "axes.edge", "xtick.", "ytick.")


def draw_batch_sizes(curves: Mapping[str, Mapping[int, Row]], path: Path) -> None:
    with style.context({f"{part}color": INK for part in INKED} | {"svg.fonttype": "none"}):
        figure = Figure(figsize=(5.6 * len(curves), 3.2), layout="constrained")
        for number, (curve, rows) in enumerate(curves.items(), start=1):
            axes = figure.add_subplot(1, len(curves), number)
            sizes = [str(size) for size in rows]
            ours = [row.seconds * 1e6 for row in rows.values()]
            theirs = [row.baseline_seconds * 1e6 for row in rows.values()]
            axes.plot(sizes, theirs, "o--", color=THEIRS, label="fastest peer")
            axes.plot(sizes, ours, "o-", color=OURS, label="pairlane")
            for place, value in enumerate(ours):
                axes.annotate(f"{value:.0f}", (place, value), (0, 6), textcoords="offset points", color=OURS)
            axes.set(title=f"{curve}: µs a pairing", xlabel="pairings in the batch", ylim=(0, None))
            axes.grid(axis="y", color=INK, alpha=0.3)
            axes.legend(frameon=False)
        figure.savefig(path, transparent=True, metadata={"Date": None})
