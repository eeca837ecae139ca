"""Text as the tokens that the network knows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from haggler.dealornodeal.games import Dialogue, Game, Item, Message
from haggler.dialogue.reader.acts import read_offer

SPECIALS = ("<pad>", "<unk>", "YOU:", "THEM:", "<eos>", "<selection>")
PAD, UNKNOWN, YOU, THEM, END, SELECTION = range(len(SPECIALS))

# As in the paper, a word that is seen this often or less is unknown.
_RARE = 20
_WORD = re.compile(r"\w+(?:'\w+)*|[^\w\s]")


def split_words(text: str) -> Message:
    return tuple(_WORD.findall(text.lower().replace("’", "'")))


def join_words(words: Iterable[str]) -> str:
    """Words as a person would type them."""
    text = re.sub(r" (?=[.,!?:;])", "", " ".join(words))
    return re.sub(r"(?:^|(?<=[.!?] ))[a-z]|\bi\b", lambda found: found[0].upper(), text)


class Vocabulary:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        self._places = {word: place for place, word in enumerate(words)}

    @classmethod
    def of(cls, dialogues: Sequence[Dialogue]) -> Vocabulary:
        seen = Counter(word for each in dialogues for said in each.messages for word in said)
        common = {word for word, count in seen.items() if count > _RARE}
        names = {word for item in dialogues[0].game.items for word in item[:2]}
        return cls([*SPECIALS, *sorted((common | names) - set(SPECIALS))])

    @cached_property
    def assents(self) -> frozenset[str]:
        """The words that mean yes when they stand alone."""
        scenario = Game((1, 1, 1), (1, 1, 1), (1, 1, 1)).scenario
        return frozenset(word for word in self.words if read_offer(word, scenario).act == "accept")

    def __contains__(self, word: str) -> bool:
        return word in self._places

    def encode(self, words: Iterable[str]) -> list[int]:
        return [self._places.get(word, UNKNOWN) for word in words]

    def decode(self, tokens: Iterable[int]) -> Message:
        return tuple(map(self.words.__getitem__, tokens))

    def messages(self, transcript: list[int]) -> tuple[Message, ...]:
        ends = [place for place, token in enumerate(transcript) if token == END]
        return tuple(
            self.decode(transcript[start + 2 : end]) for start, end in pairwise([-1, *ends])
        )

    def transcript(self, dialogue: Dialogue) -> list[int]:
        """A whole dialogue as its agent hears it, with the call to choose at its end."""
        tokens = []
        for turn, said in enumerate(dialogue.messages):
            tokens += [YOU if dialogue.by_agent(turn) else THEM, *self.encode(said), END]
        return [*tokens, YOU if dialogue.by_agent(len(dialogue.messages)) else THEM, SELECTION]

    def renaming(self, items: Sequence[Item], order: Sequence[int]) -> list[int]:
        """What each token becomes when item `order[place]` takes the name of item `place`."""
        tokens = list(range(len(self.words)))
        for place, origin in enumerate(order):
            for form, word in enumerate(items[origin]):
                if word in self and place != origin:
                    tokens[self._places[word]] = self._places[items[place][form % 2]]
        return tokens
