"""The commands that make and examine scenarios: `init`, `generate`, `convert` and `inspect`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from haggler.cli.output import JsonOption, SeedOption, say, show_json, show_table
from haggler.cli.requests import request_as_json, show_request
from haggler.cli.scenario_options import PartiesOption, ScenarioArgument, load_scenario
from haggler.errors import InputError
from haggler.files import EXAMPLES, write_text

_POINTS_SHOWN = 12

NewFile = Annotated[Path, typer.Argument(help="The file to write.")]


def _unused(path: Path) -> Path:
    if path.exists():
        raise InputError(f"{path} already exists. Choose another name, or remove it first.")
    return path


def init(
    file: NewFile = Path("scenario.yaml"),
    example: Annotated[
        str | None, typer.Option(metavar="NAME", help="Start from this example instead.")
    ] = None,
    request: Annotated[
        bool, typer.Option("--request", help="Write a request to buy: a mandate in money.")
    ] = False,
    sell: Annotated[bool, typer.Option("--sell", help="Write a request to sell.")] = False,
) -> None:
    """Write a commented scenario or request to start from.

    Example: haggler init chairs.yaml --request
    """
    from haggler.scenarios.loading import example_path, examples

    if example and (request or sell):
        raise InputError("Give either --example, or --request or --sell.")
    starter = "starter-sell" if sell else "starter-buy" if request else "starter"
    source = example_path(example) if example else EXAMPLES / f"{starter}.yaml"
    write_text(_unused(file), source.read_text(encoding="utf-8"))
    command = "inspect" if request or sell or example in examples("requests") else "negotiate"
    say(f"Wrote {file}. Edit it, then run: haggler {command} {file}")


def generate(
    file: NewFile,
    issues: Annotated[int, typer.Option(help="How many issues.")] = 4,
    values: Annotated[int, typer.Option(help="How many values each issue has.")] = 5,
    opposition: Annotated[
        float, typer.Option(help="0 for the same wants, 0.5 for unrelated, 1 for opposite.")
    ] = 0.5,
    parties: Annotated[int, typer.Option(help="How many parties.")] = 2,
    walk_away: Annotated[float, typer.Option(min=0, max=1, help="Each party's.")] = 0.0,
    seed: SeedOption = 0,
) -> None:
    """Write a random scenario.

    Example: haggler generate hard.yaml --issues 6 --opposition 0.9 --seed 3
    """
    from haggler import scenarios

    scenario = scenarios.generate(
        seed,
        issues=issues,
        values=values,
        opposition=opposition,
        parties=parties,
        reservation=walk_away,
    )
    scenario.save(_unused(file))
    say(f"Wrote {file}, with {scenario.size:,} outcomes.")


def convert(
    scenario: ScenarioArgument,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")],
    parties: PartiesOption = None,
) -> None:
    """Save a Genius, GeniusWeb or NegMAS scenario in haggler's format.

    Example: haggler convert domain.xml buyer.xml seller.xml --out deal.yaml
    """
    load_scenario(scenario, parties).save(_unused(out))
    say(f"Wrote {out}.")


def inspect(
    scenario: ScenarioArgument, parties: PartiesOption = None, as_json: JsonOption = False
) -> None:
    """Show a scenario's size, its Pareto frontier and its fair points, or a request's money.

    Example: haggler inspect laptops
    """
    from haggler.reports.wording import count, fair_points

    loaded = load_scenario(scenario, parties)
    if loaded.request and len(loaded.parties) == 1:
        if as_json:
            show_json(request_as_json(loaded.request))
        else:
            show_request(loaded.request)
        return
    analysis = loaded.analysis
    if as_json:
        points = {"nash": analysis.nash, "kalai": analysis.kalai, "welfare": analysis.welfare}
        show_json(
            {
                "name": loaded.name,
                "issues": [issue.name for issue in loaded.issues],
                "parties": list(loaded.parties),
                "outcomes": loaded.size,
                "exact": analysis.exact,
                "deal_possible": analysis.deal_possible,
                "obstacle": analysis.obstacle,
                **{name: point and asdict(point) for name, point in points.items()},
                "frontier": [vars(point) for point in analysis.frontier],
            }
        )
        return
    say(
        f"{loaded.name}: {count(len(loaded.issues), 'issue')}, {count(loaded.size, 'outcome')}",
        "bold",
    )
    for name, party in loaded.parties.items():
        discount = f", with a discount of {party.discount:g}" if party.discount < 1 else ""
        say(f"  {name} walks away below {party.reservation:.3f}{discount}")
    suits = (
        "A deal that suits everyone exists."
        if len(loaded.parties) > 1
        else "This is a mandate: it has one party."
    )
    say(f"No deal suits everyone: {analysis.obstacle}." if analysis.obstacle else suits)
    frontier = analysis.frontier
    if not frontier:
        return
    quality = "exact" if analysis.exact else "an estimate"
    shown = frontier[:: -(-len(frontier) // _POINTS_SHOWN)]
    rest = f"; {len(shown)} are shown, and --json has all" if len(shown) < len(frontier) else ""
    say(f"The Pareto frontier has {count(len(frontier), 'point')} ({quality}{rest}).\n")
    rows = [*fair_points(analysis).items(), *(("frontier", point) for point in shown)]
    show_table(
        ["point" if analysis.exact else "estimate", *loaded.parties, "terms"],
        [
            [
                label,
                *(f"{each:.3f}" for each in point.utilities.values()),
                loaded.describe(point.terms),
            ]
            for label, point in rows
        ],
    )
