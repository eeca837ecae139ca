"""A client for any OpenAI-compatible chat endpoint. A failure gives None, never an exception."""

from __future__ import annotations

import json
import logging
import os
import time
from collections.abc import Sequence
from concurrent.futures import Future
from threading import Thread

import httpx

from haggler.errors import InputError

KEY_VARIABLE = "HAGGLER_LLM_KEY"

_MOST_BYTES = 2**18
_REST_SECONDS = 30
_LONGEST_REST = 600

_log = logging.getLogger(__name__)


def messages(turns: Sequence[str]) -> list[dict[str, str]]:
    """Alternating turns, the last of them the user's. Many models refuse to speak first."""
    turns = turns if len(turns) % 2 else ["Hello.", *turns]
    return [
        {"role": "assistant" if number % 2 else "user", "content": turn}
        for number, turn in enumerate(turns)
    ]


class LanguageModel:
    """`url` is the endpoint's base, such as http://127.0.0.1:8000/v1.

    The key is read from HAGGLER_LLM_KEY at each call, so it is never stored. After a failure the
    endpoint is left alone for a while, so that it slows one reply and not all of them.
    """

    def __init__(self, url: str, model: str, timeout: float = 5.0) -> None:
        try:
            address = httpx.URL(url)
        except httpx.InvalidURL:
            address = httpx.URL()
        if (
            address.scheme not in ("http", "https")
            or not address.host
            or address.userinfo
            or address.query
        ):
            raise InputError(
                "A language model's address is like http://127.0.0.1:8000/v1, with no password "
                f"or query in it. Put the key in {KEY_VARIABLE}."
            )
        if not model or not timeout > 0:
            raise InputError("A language model needs the model's name, and a timeout above 0.")
        self.url, self.model, self.timeout = (
            url.rstrip("/").removesuffix("/chat/completions"),
            model,
            timeout,
        )
        self._client = httpx.Client(timeout=timeout)
        self._rests_until = 0.0

    def __repr__(self) -> str:
        return f"LanguageModel({self.url!r}, {self.model!r})"

    def complete(self, instructions: str, text: str, most_tokens: int = 100) -> str | None:
        """The model's answer to `text`, or None if it gives none within the timeout."""
        return self.converse(instructions, [text], most_tokens)

    def converse(
        self, instructions: str, turns: Sequence[str], most_tokens: int, temperature: float = 0
    ) -> str | None:
        """The same, for a dialogue in which the model answers the last turn."""
        if time.monotonic() < self._rests_until:
            return None
        request = {
            "model": self.model,
            "messages": [{"role": "system", "content": instructions}, *messages(turns)],
            "max_tokens": most_tokens,
            "temperature": temperature,
        }
        # httpx times each read, so a server that trickles bytes could hold a reply for ever.
        answer: Future[str] = Future()
        Thread(target=self._fetch, args=(request, answer), daemon=True).start()
        try:
            return answer.result(self.timeout)
        except Exception as error:
            self._rest(error)
            return None

    def _fetch(self, request: dict[str, object], answer: Future[str]) -> None:
        key = os.environ.get(KEY_VARIABLE, "").strip()
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        deadline, body = time.monotonic() + self.timeout, b""
        try:
            with self._client.stream(
                "POST", f"{self.url}/chat/completions", json=request, headers=headers
            ) as response:
                response.raise_for_status()
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > _MOST_BYTES or time.monotonic() > deadline:
                        raise OverflowError
            content = json.loads(body)["choices"][0]["message"]["content"].strip()
            answer.set_result("" if key and key in content else content)
        except Exception as error:
            answer.set_exception(error)

    def _rest(self, error: Exception) -> None:
        # An error's own text can quote the request's headers, so only its kind is logged.
        cause, seconds = type(error).__name__, _REST_SECONDS
        if isinstance(error, httpx.HTTPStatusError):
            cause, asked = (
                f"HTTP {error.response.status_code}",
                error.response.headers.get("Retry-After", ""),
            )
            seconds = min(int(asked[:9]), _LONGEST_REST) if asked.isdecimal() else seconds
        self._rests_until = time.monotonic() + seconds
        _log.warning(
            "The language model gave no answer (%s). Going on without it for %d s.", cause, seconds
        )
