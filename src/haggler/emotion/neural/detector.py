"""The detector: a fine-tuned encoder gives a vector for each turn, and DialogueGCN labels them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import Any

import torch
from transformers import AutoModel

from haggler import neural
from haggler.emotion.corpora import Dialogue
from haggler.emotion.labels import EMOTIONS, POLARITIES, Feeling
from haggler.emotion.neural import pretrained
from haggler.emotion.neural.graph import DialogueGCN
from haggler.emotion.neural.store import Store
from haggler.emotion.neural.training import Training
from haggler.emotion.pipeline import Context
from haggler.files import PathLike

BASE = "FacebookAI/roberta-base"

_PASSAGE_TOKENS = 256
_BAD_NEWS = 0.7
_NEGATIVE = torch.tensor([POLARITIES[emotion] == "negative" for emotion in EMOTIONS])
_UNLABELLED = -100
_CODES: dict[str | None, int] = {emotion: code for code, emotion in enumerate(EMOTIONS)}

Turns = list[list[int]]


class GraphDetector:
    """`offset` is taken from the score for neutral, which most training turns have."""

    def __init__(self, encoder: Any, tokenizer: Any, graph: DialogueGCN, offset: float) -> None:
        self.encoder, self.tokenizer, self.graph, self.offset = encoder, tokenizer, graph, offset
        tokenizer.truncation_side = "left"

    @classmethod
    def load(cls, models: PathLike | None = None, device: str | None = None) -> GraphDetector:
        store, device = Store(models, "detector"), neural.choose_device(device)
        tensors, about = store.load()
        encoder, tokenizer = pretrained.load_pretrained(AutoModel, store.folder)
        graph = DialogueGCN(encoder.config.hidden_size, len(EMOTIONS), about["later"])
        graph.load_state_dict(tensors)
        encoder = pretrained.for_inference(encoder, device)
        return cls(encoder, tokenizer, graph.to(device).eval(), about["offset"])

    def __call__(self, contexts: Sequence[Context]) -> list[list[Feeling]]:
        """A later turn that seems plain in context is read again alone, for bad news.

        The model meets people telling of their troubles only in opening turns.
        """
        felt = [[_feeling(row) for row in each] for each in self._chances(contexts)]
        plain = [
            (context[n], feelings, n)
            for context, feelings in zip(contexts, felt, strict=True)
            for n in range(1, len(context))
            if not feelings[n].polarity
        ]
        alone = self._chances([[turn] for turn, _, _ in plain])
        for (_, feelings, n), chances in zip(plain, alone, strict=True):
            if (negative := chances[0] * _NEGATIVE).sum() >= _BAD_NEWS:
                feelings[n] = _feeling(negative)
        return felt

    def _chances(self, contexts: Sequence[Context]) -> list[torch.Tensor]:
        return [_shifted(scores, self.offset).softmax(-1) for scores in self.scores(contexts)]

    @torch.no_grad()
    def scores(self, contexts: Sequence[Context]) -> list[torch.Tensor]:
        def work(batch: list[Turns]) -> list[torch.Tensor]:
            found = self.forward(batch).cpu()
            return [rows[: len(turns)] for rows, turns in zip(found, batch, strict=True)]

        return pretrained.in_batches(work, [self.tokenise(each) for each in contexts], _size)

    def tokenise(self, context: Context) -> Turns:
        return self.tokenizer(list(context), truncation=True, max_length=_PASSAGE_TOKENS).input_ids

    def forward(self, dialogues: Sequence[Turns]) -> torch.Tensor:
        lengths = [len(turns) for turns in dialogues]
        vectors = self._encode([each for turns in dialogues for each in _passages(turns)])
        padded = torch.nn.utils.rnn.pad_sequence(list(vectors.split(lengths)), batch_first=True)
        with torch.autocast(padded.device.type, enabled=False):
            return self.graph(padded, torch.tensor(lengths, device=padded.device))

    def _encode(self, passages: list[Turns]) -> torch.Tensor:
        """One pass reads all the turns of a passage, each masked from those that follow it."""
        ids = pretrained.inputs([list(chain(*turns)) for turns in passages], self.encoder)[
            "input_ids"
        ]
        numbers = [[n for n, turn in enumerate(turns) for _ in turn] for turns in passages]
        owner = pretrained.pad(numbers, _PASSAGE_TOKENS, ids.device)
        visible = owner[:, None, :, None] >= owner[:, None, None, :]
        mask = torch.where(visible, 0.0, -torch.inf).to(self.encoder.dtype)
        states = self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state.float()
        member = owner[:, None] == torch.arange(max(map(len, passages)), device=ids.device)[:, None]
        counts = member.sum(-1)
        return (member.float() @ states).float()[counts > 0] / counts[counts > 0][:, None]


def train_detector(training: Training) -> dict[str, Any]:
    later = training.later
    with training.running("detector") as run:
        dialogues, valid = _dialogues(training), training.corpora.dailydialog("valid")
        encoder, tokenizer = pretrained.load_pretrained(AutoModel, training.base or BASE)
        pretrained.freeze_lower(encoder, 1 / 3)
        pretrained.without_dropout(encoder)
        graph = DialogueGCN(encoder.config.hidden_size, len(EMOTIONS), later)
        detector = GraphDetector(encoder, tokenizer, graph, 0.0)
        examples = [(detector.tokenise(each.turns), _codes(each)) for each in dialogues]

        def loss(batch: list[tuple[Turns, list[int]]]) -> torch.Tensor:
            scores = detector.forward([turns for turns, _ in batch])
            codes = pretrained.pad([codes for _, codes in batch], _UNLABELLED, run.device)
            return torch.nn.functional.cross_entropy(scores.mT, codes)

        batches = training.batches(examples, lambda example: _size(example[0]), 1200)
        summary = run.fit({encoder: 6e-5, graph: 5e-4}, batches, loss)
        valid = training.sample(valid, len(valid))
        with neural.mixed_precision(run.device):
            scores = torch.cat(detector.scores([each.turns for each in valid]))
        truth = [label for each in valid for label in each.labels]
        results = {
            offset: micro_f1([EMOTIONS[n] for n in _shifted(scores, offset).argmax(-1)], truth)
            for offset in (step / 10 for step in range(-10, 21))
        }
        # Neighbouring offsets are pooled, since one alone can win by chance.
        offset = max(results, key=lambda x: sum(f for y, f in results.items() if abs(x - y) < 0.25))
        about = summary | {"later": later, "offset": offset, "valid_micro_f1": results[offset]}
        run.store.save(graph.state_dict(), about, (encoder, tokenizer))
        return about


def micro_f1(found: Sequence[str], truth: Sequence[str | None]) -> float:
    """In per cent, without neutral, as is usual for DailyDialog."""
    pairs = [pair for pair in zip(found, truth, strict=True) if pair[1]]
    hits = sum(ours == theirs != "neutral" for ours, theirs in pairs)
    return 200 * hits / (sum(label != "neutral" for pair in pairs for label in pair) or 1)


def _dialogues(training: Training) -> list[Dialogue]:
    daily = {each.turns: each for each in training.corpora.dailydialog("train") if any(each.labels)}
    plain = [each for each in daily.values() if set(each.labels) == {"neutral"}]
    felt = [each for each in daily.values() if set(each.labels) != {"neutral"}]
    # DailyDialog has few sad or frightened turns, and hardly anyone tells of their troubles.
    told = [
        Dialogue(each.turns[:1], each.labels[:1])
        for each in training.corpora.empatheticdialogues("train")
        if each.labels[0]
    ]
    chosen = felt + training.sample(plain, len(plain) // 2) + training.sample(told, 2500)
    return training.sample(chosen, len(chosen))


def _codes(dialogue: Dialogue) -> list[int]:
    return [_CODES.get(label, _UNLABELLED) for label in dialogue.labels]


def _feeling(chances: torch.Tensor) -> Feeling:
    return Feeling(EMOTIONS[chances.argmax()], chances.max().item())


def _shifted(scores: torch.Tensor, offset: float) -> torch.Tensor:
    return scores - offset * torch.tensor([emotion == "neutral" for emotion in EMOTIONS])


def _size(turns: Turns) -> int:
    return sum(map(len, turns))


def _passages(turns: Turns) -> list[Turns]:
    passages: list[Turns] = [[]]
    for turn in turns:
        if _size(passages[-1]) + len(turn) > _PASSAGE_TOKENS:
            passages.append([])
        passages[-1].append(turn)
    return passages
