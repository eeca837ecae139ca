"""The step that says which column is which, for orders, ratings and votes alike."""

from __future__ import annotations

import shlex
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from haggler.errors import InputError
from haggler.tables.table import Table

Kind = Literal["orders", "ratings", "votes"]

_SAMPLES = 3
_LONGEST_SAMPLE = 30
_MOST_LISTED = 6


@dataclass(frozen=True)
class ColumnStep:
    """How one file's columns were read."""

    kind: Kind
    file: str
    roles: dict[str, str | None]
    """Every role, with its column's heading."""
    samples: dict[str, list[str]]
    """Every heading in the file, with some of its values."""
    required: list[str] = field(default_factory=list)
    """The roles that still have no column, and without which there is no result."""
    questions: dict[str, list[str]] = field(default_factory=dict)
    """Each unread column that could change the result, with the roles that it could have."""
    missing: dict[str, list[str]] = field(default_factory=dict)
    """Each grade that these columns do not give, with the roles that it lacks."""
    criteria: list[str] = field(default_factory=list)
    """Of votes, the columns that may explain the decision."""

    @classmethod
    def of(
        cls,
        kind: Kind,
        table: Table,
        roles: Mapping[str, str | None],
        *,
        required: Collection[str] = (),
        **findings: Any,
    ) -> ColumnStep:
        samples = {
            header: [cell[:_LONGEST_SAMPLE] for cell in table.sample(header).head(_SAMPLES)]
            for header in table.headers
        }
        lacking = [role for role in required if not roles[role]]
        return cls(kind, table.name, dict(roles), samples, lacking, **findings)

    @property
    def is_open(self) -> bool:
        return bool(self.required or self.questions)

    @property
    def used(self) -> dict[str, str]:
        return {role: header for role, header in self.roles.items() if header}

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    def option(self, role: str, header: str) -> str:
        """What to type to give a role this column."""
        if self.kind == "votes":
            return f"--{role} {shlex.quote(header)}"
        name = "--column" if self.kind == "orders" else "--rating-column"
        return f"{name} {shlex.quote(f'{role}={header}')}"

    def shown(self, header: str) -> str:
        return f"{header!r} ({', '.join(self.samples[header]) or 'empty'})"

    def asking(self) -> str:
        """The open questions, and how to answer them."""
        sentences = []
        for role in self.required:
            likely = [header for header, roles in self.questions.items() if role in roles]
            headings = ", ".join(map(repr, self.samples))[:600]
            choice = " or ".join(map(self.shown, likely[:_MOST_LISTED]))
            sentences.append(
                f"no column is named {role!r}. Say which one it is with "
                f"{self.option(role, 'HEADER')}. "
                + (f"It could be {choice}." if likely else f"Choose from: {headings}.")
            )
        doubts = {
            header: roles
            for header, roles in self.questions.items()
            if set(roles) - set(self.required)
        }
        if doubts:
            header, (role, *_) = next(iter(doubts.items()))
            sentences.append("a column that was not read could change the result.")
            sentences += [
                f"{self.shown(each)} could be {_either(roles)}." for each, roles in doubts.items()
            ]
            sentences.append(
                f"Say what each holds, as in {self.option(role, header)}, or leave it out with "
                f"--ignore {shlex.quote(header)}."
            )
        first, *rest = sentences
        return " ".join([f"{self.file}: {first}", *(text[0].upper() + text[1:] for text in rest)])


class ColumnsNeeded(InputError):
    """There is no result until the user says what some columns hold."""

    def __init__(self, steps: Sequence[ColumnStep], message: str = "") -> None:
        self.steps = list(steps)
        self.message = message or " ".join(step.asking() for step in steps if step.is_open)
        super().__init__(self.steps, self.message)

    def __str__(self) -> str:
        return self.message


def _either(roles: Sequence[str]) -> str:
    return (
        " or ".join(roles) if len(roles) <= _MOST_LISTED else f"{', '.join(roles[:3])} or another"
    )
