"""The named agents."""

from __future__ import annotations

from typing import NamedTuple

# The default against programs, and the default in chat, rooms and rehearsals.
DEFAULT, FOR_PEOPLE = "haggler", "closer"


class Entry(NamedTuple):
    recipe: str  # empty for an agent that is not made of parts
    summary: str


NAMED = {
    DEFAULT: Entry("policy+learned+aim", "The strongest against programs, trained by PPO"),
    FOR_PEOPLE: Entry("", "The agent for people, trained against simulated ones"),
    "boulware": Entry("time(exponent=4)", "Holds out, and concedes late"),
    "linear": Entry("time(exponent=1)", "Concedes evenly"),
    "conceder": Entry("time(exponent=0.25)", "Concedes early"),
    "tit-for-tat": Entry("tit-for-tat+frequency+combi", "Matches the others' concessions"),
    "micro": Entry("micro+aim", "One smallest concession for each new offer"),
    "hardliner": Entry("hardliner", "Never concedes"),
    "random": Entry("random", "Offers any outcome that beats walking away"),
    "agent-k": Entry("agent-k+aim", "After the winner of ANAC 2010"),
    "hardheaded": Entry("hardheaded+frequency+aim", "After the winner of ANAC 2011"),
    "cuhk": Entry("cuhk+frequency+aim", "After the winner of ANAC 2012"),
    "atlas3": Entry("atlas3+frequency+aim", "After the winner of ANAC 2015"),
    "ponpoko": Entry("ponpoko+aim", "After the winner of ANAC 2017"),
}

COMPILED = [name for name, entry in NAMED.items() if entry.recipe]
