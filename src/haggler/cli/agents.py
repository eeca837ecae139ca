"""`haggler agents`."""

from __future__ import annotations

from haggler.cli.output import JsonOption, say, show_json, show_table


def agents(as_json: JsonOption = False) -> None:
    """List the named agents, and the parts that agents are made of.

    Example: haggler agents
    """
    from haggler.agents.catalogue import NAMED
    from haggler.agents.compiled import FAMILIES

    parts = {
        family.name: [part for part in family.parts.values() if not part.needs_training]
        for family in FAMILIES
    }
    if as_json:
        named = [
            {"name": name, "recipe": each.recipe, "summary": each.summary}
            for name, each in NAMED.items()
        ]
        described = {
            family: [{"name": p.name, "settings": p.settings, "summary": p.summary} for p in listed]
            for family, listed in parts.items()
        }
        show_json({"agents": named, "parts": described})
        return
    show_table(
        ["agent", "recipe", ""], [(name, each.recipe, each.summary) for name, each in NAMED.items()]
    )
    for family, listed in parts.items():
        say()
        show_table(
            [family, "settings", ""],
            [
                (
                    part.name,
                    ", ".join(f"{key}={value:g}" for key, value in part.settings.items()),
                    part.summary,
                )
                for part in listed
            ],
        )
    say("\nJoin parts with +, as in --agents 'time(exponent=2)+bayesian+combi,boulware'")
