"""The text of a file that holds a quote. Tables become tab-separated rows under their headings."""

from haggler.dialogue.attachments.opening import MOST_BYTES, read_file, text_of

__all__ = ["MOST_BYTES", "read_file", "text_of"]
