"""Stage 1: what the writer wrote, without quoted mail, signatures or legal notices.

Quoted words are dropped on the marks that mail programs leave. Anything else is dropped only when
it is recognised, so a line that is in doubt stays.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from haggler.dialogue.reader.footers import without_footers
from haggler.dialogue.reader.threads import without_threads

_SHORT = 80


def own_words(text: str, sent: Sequence[str] = ()) -> str:
    """The writer's own words, as typed.

    Outlook does not mark what it quotes, so answers that are typed into the quote can be told from
    it only by a tag such as "[Sales]", or by comparing with the messages that were `sent`.
    """
    if len(text) < _SHORT and text.isprintable() and ">" not in text[:3]:
        return text
    lines = text.splitlines()
    written = without_threads(lines, sent)
    kept = without_footers(written)
    if not any(map(str.strip, kept)) and written == lines:
        return text
    return text if kept == lines else re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip("\n")
