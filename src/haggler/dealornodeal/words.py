"""Text as the tokens that the network knows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from haggler.dealornodeal.games import Dialogue, Item, Message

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

    def __contains__(self, word: str) -> bool:
        return word in self._places

    def encode(self, words: Iterable[str]) -> list[int]:
        return [self._places.get(word, UNKNOWN) for word in words]

    def decode(self, tokens: Iterable[int]) -> Message:
        return tuple(self.words[token] for token in tokens)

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
