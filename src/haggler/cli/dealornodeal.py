"""`haggler dealornodeal`."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from haggler.cli.output import (
    DeviceOption,
    JsonOption,
    SeedOption,
    note,
    progress,
    say,
    show_json,
    show_table,
    typed_lines,
)
from haggler.errors import InputError

if TYPE_CHECKING:
    from haggler.dealornodeal import Chat, Dialogue, Reply

app = typer.Typer(
    help="A neural negotiator that learns to split items from people's dialogues.\n\n"
    "Example: haggler dealornodeal train",
    no_args_is_help=True,
)

Model = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The folder of models.", show_default="in haggler's cache"),
]
MovedData = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The model's corpus, if it has moved.")
]
AgentName = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="imitation, rl, rollouts or rl+rollouts.",
        show_default="the strongest trained",
    ),
]

_PARTNERS = {
    "imitation": "the imitation model",
    "walk-away": "the imitation model, walking away as people do",
    "second": "a second partner that walks away, never met in training",
}


@app.command()
def train(
    data: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="A Deal or No Deal or CaSiNo folder.",
            show_default="download Deal or No Deal, which is for non-commercial use",
        ),
    ] = None,
    model: Model = None,
    epochs: Annotated[int | None, typer.Option(help="Passes through the corpus.")] = None,
    width: Annotated[int | None, typer.Option(help="The size of the dialogue GRU.")] = None,
    seed: SeedOption = 0,
    device: DeviceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Learn to imitate people. Give the same command again to resume.

    Example: haggler dealornodeal train --data negotiate --model models
    """
    from haggler import dealornodeal

    with progress("Training") as advance:
        given = _given(epochs=epochs, width=width)
        result = dealornodeal.train(
            data, model, seed=seed, device=device, progress=advance, **given
        )
    if as_json:
        return show_json(result)
    _show_language({"imitation": {"validation": result["validation"]}})
    return say(f"Saved to {result['model']}. Next: {_next('reinforce', model)}")


@app.command()
def reinforce(
    model: Model = None,
    data: MovedData = None,
    updates: Annotated[int | None, typer.Option(help="Batches of dialogues to learn from.")] = None,
    seed: SeedOption = 0,
    device: DeviceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Learn to win, by playing the imitation model. Give the same command again to resume.

    Example: haggler dealornodeal reinforce --model models
    """
    from haggler import dealornodeal

    with progress("Reinforcing") as advance:
        result = dealornodeal.reinforce(
            model, data, seed=seed, device=device, progress=advance, **_given(updates=updates)
        )
    if as_json:
        return show_json(result)
    _show_language({"rl": {"validation": result["validation"]}})
    say("Mean reward: {before:.2f} before, and {after:.2f} after.".format(**result["reward"]))
    return say(f"Saved to {result['model']}. Next: {_next('chat', model)}")


@app.command()
def evaluate(
    model: Model = None,
    data: MovedData = None,
    games: Annotated[
        int | None, typer.Option(help="Test games, each played in both seats.", show_default="all")
    ] = None,
    seed: SeedOption = 0,
    device: DeviceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure perplexity, and play each agent against three partners and haggler's own chat.

    Example: haggler dealornodeal evaluate --model models --games 50
    """
    from haggler import dealornodeal

    result = dealornodeal.evaluate(
        model, data, games=games, seed=seed, device=device, stages=progress
    )
    if result["test_is_validation"]:
        note("The corpus has no test file, so the test figures are on the validation set.")
    if "rl" not in result["language"]:
        note(f"For the two RL agents, first run: {_next('reinforce', model)}")
    if as_json:
        return show_json(result)
    _show_language(result["language"])
    for partner, rows in result["play"].items():
        say(f"\nAgainst {_PARTNERS[partner]}", style="bold")
        _show_play(rows)
    say("\nPeople with each other", style="bold")
    _show_play({"people": result["people"]})
    say("\nHow often they walked away from the last offer", style="bold")
    cells = "{worth_up_to:.0%} {offers} {people:.0%} {fitted:.0%}"
    rows = [cells.format(**band).split() for band in result["walking_away"]]
    show_table(["worth up to", "offers", "people", "fitted"], rows)
    say("\n{agent} against haggler.Conversation".format(**result["conversation"]), style="bold")
    return say(
        "Score {neural_score:.2f} to {rules_score:.2f} over {dialogues} dialogues, {agreed:.0%} "
        "agreed. The network won {neural_wins:.0%}, and the rules {rules_wins:.0%}.\n"
        "Offers misread: {misread_by_neural:.1%} by the network, and {misread_by_rules:.1%} by "
        "the rules. One side alone closed a deal in {crossed_deals:.1%}.".format(
            **result["conversation"]
        )
    )


@app.command()
def selfplay(
    model: Model = None,
    agent: AgentName = None,
    partner: Annotated[str, typer.Option(metavar="NAME", help="The other agent.")] = "imitation",
    games: Annotated[int, typer.Option(min=1, max=100_000, help="Games to play.")] = 100,
    show: Annotated[int, typer.Option(min=0, help="Dialogues to print.")] = 3,
    walks_away: Annotated[
        bool, typer.Option("--walks-away", help="The partner gives up as people do.")
    ] = False,
    seed: SeedOption = 0,
    device: DeviceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Let two agents play games from the training set.

    Example: haggler dealornodeal selfplay --agent rl --games 1000 --show 5
    """
    from haggler import dealornodeal

    own, other = (dealornodeal.load(model, name, device) for name in (agent, partner))
    drawn = own.games(games, seed)
    with progress("Playing") as advance:
        played = dealornodeal.play(
            own, other, drawn, walks_away=walks_away, seed=seed, progress=advance
        )
    summary = dealornodeal.summarise(played)
    if as_json:
        shown = [asdict(each) | {"score": each.score._asdict()} for each in played[:show]]
        return show_json({"agent": own.name, "partner": other.name, **summary, "shown": shown})
    for dialogue in played[:show]:
        _show_dialogue(dialogue)
    return _show_play({own.name: summary})


@app.command()
def chat(
    model: Model = None,
    agent: AgentName = None,
    counts: Annotated[str | None, typer.Option(metavar="2,3,1", help="Items on the table.")] = None,
    values: Annotated[str | None, typer.Option(metavar="1,2,2", help="Your values.")] = None,
    agent_values: Annotated[str | None, typer.Option(metavar="2,0,6", help="Its values.")] = None,
    first: Annotated[bool, typer.Option("--first", help="You open the talks.")] = False,
    seed: Annotated[
        int | None, typer.Option(help="Fixes the game and the replies.", show_default="random")
    ] = None,
    device: DeviceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Split some items with the agent, one message to a line.

    Example: haggler dealornodeal chat --counts 2,3,1 --values 1,2,2 --agent-values 2,0,6
    """
    from haggler import dealornodeal

    loaded = dealornodeal.load(model, agent, device)
    seed = secrets.randbelow(2**31) if seed is None else seed
    if counts and values and agent_values:
        numbers = _numbers(counts), _numbers(agent_values), _numbers(values)
        game = dealornodeal.Game(*numbers, loaded.items)
    elif counts or values or agent_values:
        raise InputError("Give --counts, --values and --agent-values together, or none of them.")
    else:
        (game,) = loaded.games(1, seed)
    talk = dealornodeal.Chat(loaded, game, seed)
    if not as_json:
        rows = zip(game.names, game.counts, game.partner_values, strict=True)
        show_table(["item", "on the table", "each is worth to you"], rows)
        say(f'The agent has its own values. Make offers, such as "{talk.example}".')
        say('Say "deal" to accept, or "bye" to leave with nothing.\n')
    replies = _converse(talk, first, (lambda text: None) if as_json else say)
    score = game.score(talk.deal)
    if as_json:
        result = {"game": asdict(game), "deal": talk.deal, "ending": talk.ending}
        return show_json(result | {"score": score._asdict(), "replies": list(map(asdict, replies))})
    worths = ", ".join(f"{name} {value}" for name, value in game.terms(game.values).items())
    say(f"\nYou score {score.other:g} of {game.totals[1]}, and the agent {score.own:g}.")
    waste = " Another split was better for one of you, and no worse for the other."
    return say(f"Its values were: {worths}.{waste if talk.deal and not score.pareto else ''}")


def _converse(talk: Chat, first: bool, show: Callable[[str], None]) -> list[Reply]:
    from haggler.dealornodeal.chat import quoted

    replies, messages = [] if first else [talk.open()], typed_lines(show)
    while True:
        for reply in replies[-1:]:
            if reply.unknown:
                show(f"(It does not know {quoted(reply.unknown)}. If misread, use plainer words.)")
            show(f"agent: {reply.text}")
        if talk.ending or (message := next(messages, None)) is None:
            return replies
        replies.append(talk.reply(message))


def _given(**options: int | None) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _next(command: str, model: Path | None) -> str:
    from haggler.dealornodeal.models import command_line

    return command_line(command, model)


def _numbers(text: str) -> tuple[int, ...]:
    try:
        return tuple(map(int, text.replace(",", " ").split()))
    except ValueError:
        raise InputError(f"{text!r} is not a list of whole numbers, such as 2,3,1.") from None


def _show_language(models: dict[str, dict[str, dict[str, float]]]) -> None:
    cells = (
        "{perplexity:.3f} {perplexity_per_token:.3f} "
        "{selection_perplexity:.3f} {selection_accuracy:.1%}"
    )
    show_table(
        ["model", "set", "perplexity", "per token", "selection perplexity", "exact"],
        [
            [name, part, *cells.format(**figures).split()]
            for name, parts in models.items()
            for part, figures in parts.items()
        ],
    )


def _show_play(rows: dict[str, dict[str, float]]) -> None:
    shares = ["agreed", "pareto", "walked_away", "repeats", "insists", "unsaid"]
    shares = [name for name in shares if all(name in row for row in rows.values())]
    show_table(
        ["agent", "score", "partner", *(name.replace("_", " ") for name in shares)],
        [
            [
                name,
                f"{row['score']:.2f} ± {row['score_error']:.2f}",
                f"{row['partner_score']:.2f}",
                *(f"{row[share]:.1%}".replace("nan%", "-") for share in shares),
            ]
            for name, row in rows.items()
        ],
    )


def _show_dialogue(dialogue: Dialogue) -> None:
    from haggler.dealornodeal.words import join_words

    game, score = dialogue.game, dialogue.score
    say(f"{game.describe(game.counts)}, worth {game.values} and {game.partner_values}", "bold")
    for turn, words in enumerate(dialogue.messages):
        say(f"{'agent' if dialogue.by_agent(turn) else 'partner'}: {join_words(words)}")
    taken = (
        f"the agent takes {game.describe(dialogue.split)}" if dialogue.split else dialogue.ending
    )
    say(f"Result: {taken}. Score {score.own:g} to {score.other:g}.\n")
