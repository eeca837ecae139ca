"""An open conversation with a pipeline."""

from __future__ import annotations

from dataclasses import replace

from haggler.emotion.pipeline import MOST_CHARACTERS, Pipeline, Reply, check_context

_REMEMBERED = 10


class Chat:
    """Only the latest message votes, or earlier cheer would outvote a piece of bad news."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = replace(pipeline, vote=lambda feelings: pipeline.vote(feelings[-1:]))
        self.turns: list[str] = []

    def reply(self, message: str) -> Reply:
        context = [*self.turns[-_REMEMBERED:], *check_context(message)]
        while sum(map(len, context)) > MOST_CHARACTERS:
            del context[0]
        reply = self.pipeline.reply(context)
        self.turns += [message, reply.text or "..."]
        return reply
