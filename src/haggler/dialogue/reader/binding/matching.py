"""Which line a figure is about, where a request has several."""

from __future__ import annotations

import math
import re
from functools import cached_property

from haggler.dialogue.reader.binding.money import distance
from haggler.dialogue.reader.binding.quoting import is_a_quantity
from haggler.dialogue.reader.cues import cue
from haggler.dialogue.reader.ledger import Ledger
from haggler.dialogue.reader.message import LIVE, Mention, Name, within
from haggler.dialogue.reader.packages import package_around
from haggler.dialogue.reader.vocabulary import Subject
from haggler.units import COUNT, MONEY, Unit

_THEN_ITS_ITEM = re.compile(
    r"(?: each| apiece| even| flat)?(?P<link> (?:for|on|per|an?|of|is for|is(?= the §))"
    r"|(?= the § of)| ?/|的| x)?(?: (?:the|your|each|all))*(?: §)? ?(?:of )?"
)
_FOR_AN_ITEM = re.compile(r" (?:for|on|of) (?:the )?¤")
_OWN_PRICE = re.compile(r" ?(?:[:=@-]|is|are|at)? ?§")
_TOGETHER = re.compile(r",? (?:and|&) (?:the )?|[和跟与及]|/|, (?:the )?| ?")
_LAST_JOINT = re.compile(r"and|&|[和跟与及/]")
_OF_PRICE = cue("price|rate|offer|can do|could do", "价|给[你您]")
_CORRECTS = cue(
    "(?:right|correct) (?:figure|price|number)|should (?:be|read)|make (?:that|it)|i meant?",
    "应该?[是为]|改[成为]",
)
_ALIKE = cue("both|same|respectively", "分别|都|一个价|同价|一样")
_EVERY_LINE = cue(
    r"(?:all|every|each) (?:\w+ )?(?:items?|lines?|sizes?)|across the board",
    "[全都]部?是|统一|一律",
)
_WORD = re.compile(r"[a-z]{3,}|[^\x00-\x7f§¤]{2}")
_NO_NOUN = re.compile(
    r"\b(?:unit|price|each|qty|quantity|for|and|the|per|can|could|will|would|that|this|those|these"
    r"|them|they|are|offer|you|our|best|final|now|but|with|net|cost|from|over|above|more|order|take"
    r"|down|come|make|total|line|amount|pcs|quote|quoted|drops?|goes|then|how|about|lowest)\b"
    r"|[单报]?价格?|数量|每个|的话|可以|给[你您]|最低|含税|以上|做到|金额"
)
_BARGAINING = cue(
    r"meet|call|say|lets|okay|fine|alright|right|well|last|just|only|what|maybe|could|get|got|give"
    r"|stretch|manage|settle|sign|accept|pay|willing|happy|absolute|bottom|floor|sharpen\w*|sorry"
    r"|option|package|plan",
    r"那就|那|要不|不如|就按|最[多少高后终]|一口|[我你您]们?|[给出再就按算吧行好的]|只能|[降让加]到",
)
_OF_WHAT_IS_BARGAINED = re.compile(
    r"\b(?:(?:it|that|them) (?:down |up )?(?:to|at|for)|(?:he|she|boss|manager) (?:says|said)"
    r"|(?:number|figure) (?:is|would be)) $"
)
# As shares of a price: how far a figure may be from it, and how much further from any other.
_CLOSE, _MARGIN = 0.25, 0.08
_MOST_UNNAMED = 8
_ANOTHER = cue("the other(?! terms)", "另外那|另[1一]|那个")


class Matcher:
    """`priced` are the lines that have been given a price so far, and `unsure` the figures
    whose name several lines share."""

    def __init__(self, ledger: Ledger, figures: list[Mention]) -> None:
        self._ledger, self._message = ledger, ledger.message
        self._lines = self._message.vocabulary.lines
        self._figures = set(figures)
        self.unsure: dict[Mention, list[Subject]] = {}
        self.priced: set[Subject] = set()

    def lines_of(self, mention: Mention) -> list[Subject]:
        """More than one only if the figure is for each of them."""
        if mention.cited and mention.name:
            return mention.name.subjects
        if len(self._lines) == 1:
            return self._lines
        message = self._message
        start, end = message.sentence(mention.place)
        if named_by_its_unit := self._named_by_its_unit(mention, start, end):
            return named_by_its_unit
        before = _surest(within(message.items, (start, mention.place)))
        after = _surest(within(message.items, (mention.place, end)))
        if not before and message.sides(mention)[1].startswith(
            (" altogether", " in total", " in all")
        ):
            return []
        if after and self._is_its_item(mention, after[0], bool(before)):
            return self._one(after[0], mention)
        if before and (sold := self._of_another_unit(mention, before[-1])):
            return sold
        if before:
            return self._of_run(before, mention, end)
        if after and not within(message.mentions, (mention.end, after[0].place)):
            own = _OWN_PRICE.match(message.outline, after[0].end)
            priced = mention.kind == MONEY or (mention.amount and mention.amount.per)
            if not (own and (priced or "." in mention.text)):
                return self._one(after[0], mention)
        named = {line for item in (*before, *after) for line in item.subjects}
        if len(named) == 1 and mention.kind not in (MONEY, None):
            return list(named)
        if _EVERY_LINE.search(message.at(message.clause(mention.place))) and mention.kind == MONEY:
            return [] if "total" in message.at((start, end)) else self._lines
        return self._carried_on(mention, start, end)

    def _named_by_its_unit(self, mention: Mention, start: int, end: int) -> list[Subject]:
        """The "carton" of "1.19 a carton", unless another line is waiting for the price."""
        message = self._message
        items = within(message.items, (mention.end, mention.end + 1))
        lines = [line for item in items if item.place == item.end for line in item.subjects]
        former = _surest(within(message.items, (start, mention.place)))[-1:]
        waiting = any(line not in self.priced for item in former for line in item.subjects)
        if len(lines) != 1 or waiting or _FOR_AN_ITEM.match(message.outline, mention.end):
            return []
        rivalled = not former and within(message.items, (mention.end + 1, end))
        return self._by_size(mention, lines) if rivalled else lines

    def _of_another_unit(self, mention: Mention, item: Name) -> list[Subject]:
        """In "plywood 38 a sheet, 27 the tub" the second price has left the plywood behind."""
        done = all(line in self.priced for line in item.subjects)
        apart = item.place < self._message.clause(mention.place)[0]
        if not (done and apart and mention.amount and mention.amount.per):
            return []
        sold = [line for line in self._sold_alike(mention) if line not in self.priced]
        return self._by_size(mention, sold)

    def _sold_alike(self, mention: Mention) -> list[Subject]:
        """The lines that are sold by a figure's unit, told apart by its size."""
        amount = mention.amount
        unit = amount and (amount.per or amount.unit)
        if not (amount and unit) or unit not in self._message.vocabulary.sold_by:
            return []
        lines = [line for line in self._lines if line.sold_by == unit]
        # 张, 把 and 套 all count pieces, but each is the measure of its own kind of thing.
        if amount.per and (word := mention.text[-1]) != "个":
            lines = [line for line in lines if line.counted_as == word] or lines
        if len(lines) == 1 and unit != Unit(COUNT):
            return lines
        if amount.per:
            return self._by_size(mention, lines)
        return [line for line in lines if line.quantity == amount.number]

    def _is_its_item(self, mention: Mention, item: Name, has_former: bool) -> bool:
        """As in "2.65 for the hinges" and "2,000 hinges"."""
        outline = self._message.outline
        joint = _THEN_ITS_ITEM.fullmatch(outline, mention.end, item.place)
        if not joint:
            return False
        each = mention.amount and mention.amount.per
        if each and joint["link"] is None and _OWN_PRICE.match(outline, item.end):
            return False
        counts = mention.kind != MONEY and "." not in mention.text
        former = self._message.items and within(
            self._message.items, (self._message.clause(mention.place)[0], mention.place)
        )
        own_clause = not former and self._message.clause(item.place) == self._message.clause(
            mention.place
        )
        if (
            joint["link"] is not None
            or not has_former
            or (own_clause and not _OWN_PRICE.match(outline, item.end))
        ):
            return True
        return (
            counts
            and outline[item.place - 1 : item.place] == " "
            and not self._follows_item(mention)
        ) or (counts and not mention.bare and not self._follows_item(mention))

    def _follows_item(self, mention: Mention) -> bool:
        return bool(re.search(r"¤[ :=-]*$", self._message.sides(mention)[0]))

    def _of_run(self, items: list[Name], mention: Mention, end: int) -> list[Subject]:
        """In "hinges and locks are 2 and 5" the prices come in the order of the names."""
        message, run = self._message, [items[-1]]
        for item in reversed(items[:-1]):
            joint = _TOGETHER.fullmatch(message.outline, item.end, run[0].place)
            if not joint or (
                len(run) == 1
                and not _LAST_JOINT.search(joint[0])
                and not _ALIKE.search(message.outline, item.end, min(end, item.end + 40))
            ):
                break
            run.insert(0, item)
        if len(run) == 1:
            return self._one(self._narrowed(items), mention)
        stop = next((each.place for each in within(message.items, (mention.place, end))), end)
        figures = [
            each for each in within(message.mentions, (run[-1].end, stop)) if each in self._figures
        ]
        if len(figures) == len(run):
            return self._one(run[figures.index(mention)], mention)
        if re.search(r"total|together|[一总]共|合计", message.at((run[0].place, stop))):
            return []
        return [line for item in run for line in self._one(item, mention)]

    def _narrowed(self, items: list[Name]) -> Name:
        """In "bolts, M8 size" and "tape for cartons" two names are of one line."""
        last = items[-1]
        for former in items[-2:-1]:
            between = self._message.outline[former.end : last.place]
            if "§" in between:
                break
            if shared := [line for line in last.subjects if line in former.subjects]:
                return last._replace(subjects=shared)
            if re.fullmatch(r" ?\(?(?:for|to fit|fits|with) (?:the )?| \(", between):
                return former
        return last

    def _one(self, item: Name, mention: Mention) -> list[Subject]:
        """A name that lines share is settled by our quantity, or by the size of the price."""
        lines = item.subjects
        if len(lines) > 1:
            row = within(self._message.mentions, self._message.sentence(mention.place))
            numbers = {each.amount.number for each in row if each.amount}
            lines = [line for line in lines if line.quantity in numbers] or lines
        lines = self._by_size(mention, lines) if len(lines) > 1 else lines
        if not lines and mention.kind in (MONEY, None):
            self.unsure[mention] = item.subjects
        return lines

    def _carried_on(self, mention: Mention, start: int, end: int) -> list[Subject]:
        """A sentence with no name goes on with the last line, unless it has its own subject."""
        message = self._message
        former = _surest(within(message.items, (max(start - 400, 0), start)))[-1:]
        nameless = not _WORD.search(
            _NO_NOUN.sub("", message.outline[max(start, mention.place - 80) : mention.place])
        )
        # "Option B is 2,380" prices again what option A has priced.
        optional = len(self.priced) == 1 and package_around(message.outline, mention.place)[0]
        if (
            optional
            and self._has_no_label(mention)
            and (again := self._by_size(mention, list(self.priced)))
        ):
            return again
        if former and len(former[0].subjects) == 1:
            line = former[0].subjects[0]
            figures = [
                each for each in within(message.mentions, (start, end)) if each in self._figures
            ]
            corrects = bool(_CORRECTS.search(message.sides(mention)[0]))
            whole = re.search(r"total|[合总]计|[一总]共|总价", message.at((start, end)))
            if not whole and (
                corrects or line not in self.priced or (nameless and len(figures) > 1)
            ):
                return [line]
        if len(sold := self._sold_alike(mention)) == 1:
            return sold
        asked = [line for line in self._lines if line.issue.name in self._ledger.context.focus]
        if len(asked) == 1 and not message.items:
            return asked
        counts = [e for e in within(message.mentions, (start, end)) if e.kind not in (MONEY, None)]
        if len(alike := {line for count in counts for line in self._sold_alike(count)}) == 1:
            return list(alike)
        unpriced = [line for line in self._lines if line not in self.priced]
        told = nameless or _OF_PRICE.search(message.sides(mention)[0])
        unnamed = not within(message.items, (start, end))
        if told and unnamed and not self.priced and (sized := self._by_size(mention, unpriced)):
            return sized
        near = unnamed and self._has_no_label(mention) and self._by_closeness.get(mention)
        return [near] if near and near not in self.priced else []

    def _has_no_label(self, mention: Mention) -> bool:
        """A name in another script than the request's tells us nothing, and so is no label."""
        before, after = self._message.own_sides(mention)
        if re.match(r" (?:for|on|per) (?!you\b)", after):
            return False
        if _OF_WHAT_IS_BARGAINED.search(before):
            return True
        label = _BARGAINING.sub("", _NO_NOUN.sub("", before))
        foreign = not label.isascii() and all(line.issue.name.isascii() for line in self._lines)
        return foreign or not _WORD.search(label)

    @cached_property
    def _by_closeness(self) -> dict[Mention, Subject]:
        """The lines of the sums that have no name, if each is near the price of a different one."""
        message, previous = self._message, self._ledger.context.previous
        sums = [
            each
            for each in self._figures
            if each.kind in (MONEY, None)
            and each.role in LIVE
            and not within(message.items, message.sentence(each.place))
            and not is_a_quantity(message, each, self._lines[:_MOST_UNNAMED])
        ]
        if len(sums) > _MOST_UNNAMED or _ANOTHER.search(message.prose):
            return {}
        quoted = [line for line in self._lines if line.issue.name in previous]
        lines = quoted if len(quoted) >= len(sums) else self._lines
        # With a figure for every line, their usual sizes are enough to tell them apart.
        by_size = len(sums) == len(self._lines)
        found = {each: line for each in sums if (line := self._nearest(each, lines, by_size))}
        return found if len(set(found.values())) == len(sums) else {}

    def _nearest(self, mention: Mention, lines: list[Subject], by_size: bool) -> Subject | None:
        """The line whose prices on the table a sum is near, if no other's are nearly as near."""
        context, number = self._ledger.context, mention.amount.number if mention.amount else 0
        gaps = []
        for line in lines if 0 < number < math.inf else ():
            table = (terms.get(line.issue.name) for terms in (context.previous, context.standing))
            prices = [each for each in table if isinstance(each, int | float) and each > 0]
            if prices := prices or [line.scale] * by_size:
                gaps.append((max(min(prices) / number, number / max(prices), 1) - 1, line))
        gaps.sort(key=lambda each: each[0])
        rivalled = len(gaps) > 1 and gaps[1][0] < 2 * gaps[0][0] + _MARGIN
        return gaps[0][1] if gaps and gaps[0][0] <= _CLOSE and not rivalled else None

    @staticmethod
    def _by_size(mention: Mention, lines: list[Subject]) -> list[Subject]:
        amount = mention.amount
        if not amount or amount.kind not in (MONEY, None):
            return []
        near = [line for line in lines if distance(amount.number, line) < 3]
        return near if len(near) == 1 and distance(amount.number, near[0]) < 2 else []


def _surest(items: list[Name]) -> list[Name]:
    """A stray word of a name counts only where no line is named outright."""
    return [item for item in items if item.exact] or [
        item for item in items if item.end > item.place
    ]
