"""`topictree eval`."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..options import Options
from .console import Console
from .flags import FOLDER, PATH, shared_flags

if TYPE_CHECKING:
    from ..evaluate.accuracy import Accuracy
    from ..pipeline.evaluate import Evaluation

_MEASURES = ("Parent", "Linked parent", "Linked path")


@click.command("eval")
@FOLDER
@click.option(
    "--truth",
    type=PATH,
    required=True,
    metavar="FILE",
    help="Known parents: a CSV of page and parent, a saved tree, or a truth file.",
)
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text")
@click.option("--sweep", is_flag=True, help="Also try path weights from 0 to 1.")
@shared_flags
def evaluate(
    folder: Path, truth: Path, format_: str, sweep: bool, options: Options, console: Console
) -> None:
    """Compare every method against known parents."""
    from ..pipeline.evaluate import evaluate_folder

    evaluation = evaluate_folder(folder, truth, options, sweep=sweep, progress=console.progress)
    console.result(_as_json(evaluation) if format_ == "json" else _as_text(evaluation))
    console.report(evaluation.notices)


def _as_json(evaluation: "Evaluation") -> str:
    report = {
        "format": 1,
        "labelled": evaluation.labelled,
        "linked": evaluation.linked,
        "methods": [{"method": name, **accuracy._asdict()} for name, accuracy in evaluation.methods.items()],
        "sweep": [
            {"method": method, "path_weight": weight, **accuracy._asdict()}
            for method, weight, accuracy in evaluation.sweep
        ],
    }
    return json.dumps(report, indent=2)


def _as_text(evaluation: "Evaluation") -> str:
    parts = [_table("Method", evaluation.methods.items())]
    if evaluation.sweep:
        rows = [(f"{method:<10} {weight:.2f}", accuracy) for method, weight, accuracy in evaluation.sweep]
        parts.append(_table("Path weight", rows))
    parts.append(
        f"Parent: the right parent, of {evaluation.labelled:,} labelled pages.\n"
        f"Linked parent: the same, of the {evaluation.linked:,} that several pages link to.\n"
        "Linked path: of those, the right path all the way from home."
    )
    return "\n\n".join(parts)


def _table(heading: str, rows: Iterable[tuple[str, "Accuracy"]]) -> str:
    cells: list[tuple[str, ...]] = [(heading, *_MEASURES)]
    cells += [
        (name, *("-" if share is None else f"{share:.1%}" for share in shares)) for name, shares in rows
    ]
    return "\n".join("{:<15} {:>7} {:>14} {:>12}".format(*row) for row in cells)
