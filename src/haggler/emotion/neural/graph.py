"""DialogueGCN (Ghosal et al. 2019): from a vector for each turn to scores for each emotion."""

from __future__ import annotations

import torch
from torch import nn

WINDOW = 10

_WIDTH = 128
# Who speaks, who is listened to, and whether that turn is earlier or later.
_RELATIONS = 8


class DialogueGCN(nn.Module):
    """A turn has edges to the `WINDOW` turns before it, and to `later` turns after it."""

    def __init__(self, features: int, classes: int, later: int = 0) -> None:
        super().__init__()
        self.later = later
        self.project = nn.Sequential(nn.LayerNorm(features), nn.Linear(features, _WIDTH))
        self.forwards = nn.GRU(_WIDTH, _WIDTH, batch_first=True)
        self.backwards = nn.GRU(_WIDTH, _WIDTH, batch_first=True) if later else None
        self.similarity = nn.Linear(_WIDTH, _WIDTH, bias=False)
        self.relations = nn.Linear(_RELATIONS * _WIDTH, _WIDTH, bias=False)
        self.own = nn.Linear(_WIDTH, _WIDTH)
        self.second = nn.Linear(2 * _WIDTH, _WIDTH)
        self.query = nn.Linear(2 * _WIDTH, 2 * _WIDTH, bias=False)
        self.classify = nn.Sequential(
            nn.Linear(4 * _WIDTH, _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, classes)
        )

    def forward(self, turns: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        """`turns` is dialogues x turns x features, padded at the end."""
        sequence = self._sequence(self.project(turns), lengths)
        index = torch.arange(turns.shape[1], device=turns.device)
        ahead = index - index[:, None]
        seen = ((index < lengths[:, None])[:, None] & (ahead <= self.later)) | (ahead == 0)
        edges = seen & (ahead >= -WINDOW)
        weights = _attention(self.similarity(sequence), sequence, edges)
        kinds = 4 * (index[:, None] % 2) + 2 * (index % 2) + (ahead > 0)
        typed = weights[..., None] * nn.functional.one_hot(kinds, _RELATIONS)
        messages = torch.einsum("bijr,bjd->bird", typed, sequence).flatten(2)
        graph = torch.relu(self.relations(messages) + self.own(sequence))
        neighbours = (edges / edges.sum(-1, keepdim=True)) @ graph
        graph = torch.relu(self.second(torch.cat([graph, neighbours], -1)))
        joined = torch.cat([sequence, graph], -1)
        attended = _attention(self.query(joined), joined, seen) @ joined
        return self.classify(torch.cat([joined, attended], -1))

    def _sequence(self, turns: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        sequence = turns + self.forwards(turns)[0]
        if self.backwards is None:
            return sequence
        index = torch.arange(turns.shape[1], device=turns.device)
        mirror = ((lengths[:, None] - 1 - index) % turns.shape[1])[..., None].expand_as(turns)
        return sequence + self.backwards(turns.gather(1, mirror))[0].gather(1, mirror)


def _attention(queries: torch.Tensor, keys: torch.Tensor, allowed: torch.Tensor) -> torch.Tensor:
    scores = queries @ keys.mT / keys.shape[-1] ** 0.5
    return scores.masked_fill(~allowed, -torch.inf).softmax(-1)
