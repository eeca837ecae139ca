"""The page for a group's decision."""

from __future__ import annotations

from pathlib import Path

from haggler.files import PathLike
from haggler.reports.decision_network import draw
from haggler.reports.page import write_page
from haggler.roughsets import GroupDecision, summary

MOST_ROWS = 50


def write_decision_report(path: PathLike, result: GroupDecision) -> None:
    network = result.network
    write_page(
        path,
        "decision.html",
        title=f"Group decision: {Path(result.source).name}",
        headline=summary.headline(result),
        notes=result.notes,
        drawing=draw(result),
        sections=summary.sections(result, MOST_ROWS),
        details=[
            summary.agents(network, MOST_ROWS),
            summary.branches("Pawlak's merged network", network.pawlak.merged, MOST_ROWS),
            summary.branches("Pawlak's simplified network", network.pawlak.simplified, MOST_ROWS),
        ],
    )
