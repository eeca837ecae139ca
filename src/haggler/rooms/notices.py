"""What a room itself says, in the room's language."""

from __future__ import annotations

from haggler.chinese import traditional
from haggler.dialogue.reading import Language

_NOTICES = {
    "paused": (
        "{buyer} has paused the talks for now. The terms on the table stand.",
        "{buyer}暂停了洽谈，现有条件仍然有效。",
    ),
    "resumed": ("The talks have resumed.", "洽谈已恢复。"),
    "taken_over": (
        "A person from {buyer} has joined, and will answer from here.",
        "{buyer}的工作人员已加入，接下来由其答复。",
    ),
    "handed_back": (
        "The program that negotiates for {buyer} is answering again.",
        "接下来重新由{buyer}的谈判程序答复。",
    ),
    "lost": (
        "Thank you for your time and your offers. {buyer} has made its decision, and will not be "
        "going ahead with you on this occasion.",
        "感谢您抽出时间参与洽谈。{buyer}已作出决定，很遗憾本次无法与您合作。",
    ),
    "closed": (
        "Thank you for your time. {buyer} has closed these talks with no deal.",
        "感谢您抽出时间。{buyer}已结束本次洽谈，未达成交易。",
    ),
    "offer_changed": ("The offer on the table is now: {terms}.", "现在的方案是：{terms}。"),
    "offer": ("My offer: {terms}.", "我的报价：{terms}。"),
    "accept": ("I accept: {terms}.", "我接受：{terms}。"),
    "leave": ("I'm ending the talks.", "我结束本次洽谈。"),
}


def notice(name: str, language: Language, **values: str) -> str:
    english, chinese = _NOTICES[name]
    words = english if language == "en" else chinese if language == "zh" else traditional(chinese)
    return words.format(**values).removesuffix("\n.").removesuffix("\n。")
