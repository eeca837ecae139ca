"""Trains the tactics of `closer` by PPO against simulated people.

python -m haggler.learning.closer [--iterations 4000] [--out FILE]
"""

from __future__ import annotations

import argparse
import itertools
import time
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import Tensor, nn
from torch.nn import functional

from haggler.closing.tactics import CHOICES, FEATURES, SIZES, WEIGHTS_FILE
from haggler.compiling import Array
from haggler.people.practice import HINTS, Markets, draw_markets, play

# What a deal is worth beside its share of the gain, and what a round costs, at each pace.
_PACES = (0.42, 0.6, 1.0, 1.7, 2.4)
_DEAL_BONUSES = (-0.3, -0.15, 0.55, 2.0, 3.0)
_COSTS_OF_A_ROUND = (0.0005, 0.0005, 0.001, 0.015, 0.03)
_THINNEST_GAP = 0.05
_REPORT_EVERY = 250


@dataclass(frozen=True)
class Settings:
    iterations: int = 4000
    markets: int = 4000
    batch: int = 4096
    learning_rate: float = 3e-3
    clip: float = 0.2
    trace: float = 0.95
    entropy: float = 0.01
    seed: int = 0


def train(settings: Settings, out: Path) -> None:
    torch.manual_seed(settings.seed)
    torch.set_num_threads(1)
    random = np.random.default_rng(settings.seed)
    actor, critic = _network(SIZES), _network((FEATURES + HINTS, 96, 48, 1))
    *_, last_weights, last_biases = actor.parameters()
    with torch.no_grad():
        last_weights.mul_(0.1)
        # Start patient: an agent that agrees at once never sees what waiting brings.
        last_biases.copy_(torch.tensor([*np.linspace(0.5, -1.5, CHOICES), -2, 0]))
    optimiser = torch.optim.Adam([*actor.parameters(), *critic.parameters()], fused=True)
    check = draw_markets(random, 10_000, rooms=1)
    check.markets["pace"] = 1
    for iteration in range(1, settings.iterations + 1):
        left = 1 - (iteration - 1) / settings.iterations
        optimiser.param_groups[0]["lr"] = settings.learning_rate * left
        drawn = draw_markets(random, settings.markets)
        deals, record = play(_flat(actor), drawn, random, exploring=True)
        features, hints, gain, may_agree, choice = map(torch.from_numpy, record[1:])
        told = torch.cat([features, hints], 1)
        with torch.no_grad():
            before = _log_chances(actor(features), gain, may_agree).gather(1, choice[:, None])
            values = critic(told)[:, 0]
        advantages = _advantages(
            record.market, _rewards(drawn, deals, record.market), values.numpy(), settings
        )
        returns, advantages = advantages + values, advantages / advantages.std()
        for rows in torch.randperm(len(choice)).tensor_split(max(len(choice) // settings.batch, 1)):
            chances = _log_chances(actor(features[rows]), gain[rows], may_agree[rows])
            ratio = (chances.gather(1, choice[rows, None]) - before[rows]).exp()[:, 0]
            clipped = ratio.clamp(1 - settings.clip, 1 + settings.clip)
            gained = torch.minimum(ratio * advantages[rows], clipped * advantages[rows]).mean()
            entropy = -(chances.exp() * chances).sum(1).mean()
            error = functional.mse_loss(critic(told[rows])[:, 0], returns[rows])
            optimiser.zero_grad()
            (error - gained - settings.entropy * left * entropy).backward()
            optimiser.step()
        if iteration % _REPORT_EVERY == 0 or iteration == settings.iterations:
            deals = play(_flat(actor), check, np.random.default_rng(0), exploring=False)[0]
            gaps = check.rooms["most"][:, 0]
            shares, made = (deals.clip(0) / gaps)[gaps > 0], (deals >= 0)[gaps > 0]
            seconds = time.process_time()
            print(
                f"{iteration}: share {shares.mean():.3f}, deals {made.mean():.1%}, {seconds:.0f} s"
            )
            metadata = {"format": "1"} | {key: str(each) for key, each in asdict(settings).items()}
            save_file({"weights": _flat(actor)}, out, metadata)


def _network(sizes: tuple[int, ...]) -> nn.Sequential:
    layers = [each for pair in itertools.pairwise(sizes) for each in (nn.Linear(*pair), nn.ReLU())]
    return nn.Sequential(*layers[:-1])


def _flat(actor: nn.Sequential) -> Array:
    return torch.cat([each.detach().t().flatten() for each in actor.parameters()]).numpy()


def _log_chances(scores: Tensor, gain: Tensor, may_agree: Tensor) -> Tensor:
    """Of each offer, and last of agreeing."""
    keenness = (scores[:, CHOICES] + scores[:, CHOICES + 1] * gain).where(may_agree, -30)[:, None]
    offers = scores[:, :CHOICES].log_softmax(1) + functional.logsigmoid(-keenness)
    return torch.cat([offers, functional.logsigmoid(keenness)], 1)


def _rewards(drawn: Markets, deals: Array, market: Array) -> Array:
    """For each decision. A market's last earns its share of the most that any floor allows."""
    seated = np.arange(drawn.rooms.shape[1]) < drawn.markets["rooms"][:, None]
    gaps = np.where(seated, drawn.rooms["most"], 0).max(axis=1).clip(_THINNEST_GAP)
    bonus, cost = (
        np.interp(drawn.markets["pace"], _PACES, each)
        for each in (_DEAL_BONUSES, _COSTS_OF_A_ROUND)
    )
    earned = np.where(deals >= 0, deals.clip(0) / gaps + bonus, 0)
    return (earned[market] * _is_last(market) - cost[market]) / (1 + bonus[market].clip(0))


def _is_last(market: Array) -> Array:
    return np.append(market[1:] != market[:-1], True)


def _advantages(market: Array, rewards: Array, values: Array, settings: Settings) -> Tensor:
    """Generalised advantage estimation."""
    last = _is_last(market)
    surprise = rewards + np.roll(values, -1) * ~last - values
    # Each pass doubles how far ahead the sums reach.
    carried, reach = settings.trace * ~last, 1
    while carried.any():
        surprise = surprise + carried * np.roll(surprise, -reach)
        carried, reach = carried * np.roll(carried, -reach), 2 * reach
    return torch.from_numpy(surprise.astype(np.float32))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--iterations", type=int, default=Settings.iterations)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    given = parser.parse_args()
    train(Settings(given.iterations), given.out)
