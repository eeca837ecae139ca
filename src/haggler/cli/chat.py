"""`haggler chat`."""

from __future__ import annotations

import itertools
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from haggler.cli.output import (
    DeviceOption,
    JsonOption,
    SeedOption,
    note,
    say,
    show_json,
    show_table,
    typed_lines,
)
from haggler.cli.scenario_options import AGENTS_HELP, RoundsOption, ScenarioArgument, load_scenario
from haggler.errors import InputError

if TYPE_CHECKING:
    from haggler.dialogue.conversation import Conversation
    from haggler.dialogue.practice import Debrief, Practice
    from haggler.scenarios import Scenario


def chat(
    scenario: ScenarioArgument,
    party: Annotated[
        str | None,
        typer.Option("--for", metavar="PARTY", help="The agent's side.", show_default="the first"),
    ] = None,
    practice: Annotated[
        bool, typer.Option("--practice", help="See your own side's brief, and get a debrief.")
    ] = False,
    person: Annotated[
        str | None,
        typer.Option("--as", metavar="PARTY", help="Your side in practice, if there is a choice."),
    ] = None,
    agent: Annotated[
        str | None, typer.Option(metavar="NAME", help=AGENTS_HELP, show_default="closer")
    ] = None,
    stance: Annotated[
        str, typer.Option(help="Tone and pace: warm, neutral, firm, or an emotion from -1 to 1.")
    ] = "neutral",
    language: Annotated[
        str | None,
        typer.Option(
            metavar="en|zh|zh-Hant", help="Of the opening.", show_default="the scenario's"
        ),
    ] = None,
    rounds: RoundsOption = None,
    seed: SeedOption = 0,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save after each message. If FILE exists, resume it."),
    ] = None,
    approve: Annotated[
        bool | None,
        typer.Option("--approve/--decline", help="Settle a deal in FILE that waits for you."),
    ] = None,
    answer: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Answer the questions in FILE that wait.")
    ] = None,
    attach: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Send a quote first: a text, .eml, spreadsheet or PDF file."
        ),
    ] = None,
    ask_first: Annotated[
        bool | None,
        typer.Option(
            "--ask-first/--offer-first",
            help="Whether to ask for a quote before naming a price.",
            show_default="ask if a request has no usual price",
        ),
    ] = None,
    llm_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="An OpenAI-compatible endpoint. Its key is HAGGLER_LLM_KEY."
        ),
    ] = None,
    llm_model: Annotated[str, typer.Option(metavar="NAME", help="The endpoint's model.")] = "",
    neural: Annotated[
        bool,
        typer.Option(
            "--neural", help="Let the models from `haggler emotion train` word the feeling."
        ),
    ] = False,
    models: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where those models are.", show_default="the cache"),
    ] = None,
    device: DeviceOption = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show your mood, and why the agent moved as it did.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Negotiate with the agent in plain English or Chinese, one message to a line.

    Example: haggler chat laptops --for buyer --practice
    """
    from haggler.agents.catalogue import FOR_PEOPLE
    from haggler.dialogue.conversation import Conversation
    from haggler.dialogue.practice import Practice

    loaded = load_scenario(scenario)
    attached = []
    if attach:
        from haggler.dialogue.attachments import read_file

        attached.append(read_file(attach))
    helpers: dict[str, Any] = {}
    if neural or models or device:
        from haggler.dialogue.empathy import neural_stages

        helpers["stages"] = neural_stages(models, device)
    if llm_url or llm_model:
        from haggler.llm import LanguageModel

        helpers["llm"] = LanguageModel(llm_url or "", llm_model)
    # What a user's agent prints must not get into the result.
    with redirect_stdout(sys.stderr):
        if save and save.exists():
            talk = Conversation.load(save, agent=agent, **helpers)
            if not talk.speaks_for(loaded.party(party or talk.party)):
                raise InputError(f"{save} was begun with another mandate. Save to a new file.")
        else:
            settings: dict[str, Any] = {"rounds": rounds, "stance": stance, "language": language}
            settings |= {"agent": agent or FOR_PEOPLE, "ask_first": ask_first}
            talk = Conversation(loaded, party, seed, **helpers, **settings)
        if answer:
            talk.answer(answer)
        if approve is not None:
            talk.approve() if approve else talk.decline()
    coach = Practice(loaded, talk.party, person) if practice or person else None
    if coach and not as_json:
        _show_brief(coach)
    _converse(talk, save, (lambda text: None) if as_json else say, explain, attached)
    if coach and talk.pending:
        talk.approve()  # practice has no owner to ask
    debrief = coach.debrief(talk) if coach and (talk.over or not save) else None
    if as_json:
        result: dict[str, Any] = {"deal": talk.deal, "over": talk.over, "ending": talk.ending}
        result |= {
            "offer": talk.offer,
            "pending": talk.pending,
            "conditions": talk.open().conditions,
            "questions": talk.questions,
            "mood": asdict(talk.mood),
            "turns": list(map(asdict, talk.turns)),
        }
        if coach:
            result |= {
                "brief": list(map(asdict, coach.brief)),
                "debrief": debrief and asdict(debrief),
            }
        show_json(result)
    elif debrief:
        _show_debrief(debrief, loaded)
    if not talk.over:
        _note_what_waits(talk, save)


def _note_what_waits(talk: Conversation, save: Path | None) -> None:
    for question in talk.questions:
        note(f"A question waits for you: {question}")
    if talk.pending:
        note("The deal waits for your approval, since the agent cannot price all of it.")
    if save:
        flags = ["--answer TEXT"] * bool(talk.questions) + ["--approve or --decline"] * talk.pending
        how = f", with {' and '.join(flags)}" if flags else ""
        note(f"Saved to {save}. Run the same command to go on{how}.")


def _converse(
    talk: Conversation,
    save: Path | None,
    show: Callable[[str], None],
    explain: bool,
    attached: list[str],
) -> None:
    turn, messages = talk.open(), itertools.chain(attached, typed_lines(show))
    while True:
        if save:
            talk.save(save)
        show(f"{talk.party}: {turn.text}")
        if explain and talk.insight:
            reason = talk.insight.explain(talk.language)
            note(f"[{talk.mood.label}, {talk.mood.valence:+.2f}] {reason}")
        if turn.over or turn.pending or (message := next(messages, None)) is None:
            return
        with redirect_stdout(sys.stderr):
            turn = talk.reply(message)


def _show_brief(coach: Practice) -> None:
    say(f"Your brief: you are the {coach.person.name}", style="bold")
    if coach.left_out:
        say(f"Practice is between two parties. Left out: {', '.join(coach.left_out)}.")
    rows = [(need.issue, need.weight, need.wanted, need.limit) for need in coach.brief]
    show_table(["issue", "points", "you want", "your limit"], rows)
    say(
        f"Walking away scores {100 * coach.person.reservation:.0f} out of 100. "
        "Say “I withdraw” to leave.\n"
    )


def _show_debrief(debrief: Debrief, scenario: Scenario) -> None:
    say("\nDebrief", style="bold")
    say(f"Deal: {scenario.describe(debrief.deal)}." if debrief.deal else "No deal.")
    say(
        f"Your score: {debrief.score:g} out of 100, against {debrief.walk_away:g} for walking "
        f"away. The agent's: {debrief.agent_score:g}."
    )
    if debrief.breaches:
        say(f"You went past your own limit on {' and '.join(debrief.breaches)}.")
    if debrief.better_deal:
        say(
            f"Both sides would have preferred: {scenario.describe(debrief.better_deal)} "
            f"({debrief.better_score:g} for you, {debrief.better_agent_score:g} for the agent)."
        )
    else:
        say("No other deal within both sides' limits would have been better for both.")
