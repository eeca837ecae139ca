"""Public corpora, fetched on request into the user's cache."""

from __future__ import annotations

import logging
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from haggler.errors import InputError

CACHE_VARIABLE = "HAGGLER_CACHE"

_TIMEOUT_SECONDS = 30


def cache() -> Path:
    """Where corpora and trained models go unless the user names a place."""
    import pooch

    return Path(pooch.create(pooch.os_cache("haggler"), "", env=CACHE_VARIABLE).abspath)


@dataclass(frozen=True)
class Download:
    """`files` maps each address to its SHA-256, or to None where none is known."""

    name: str
    credit: str
    licence: str
    files: dict[str, str | None]

    def fetch(self) -> Path:
        """The folder that holds the files, each under the last part of its address."""
        import pooch
        import requests

        folder = cache() / "corpora" / self.name
        logging.getLogger("haggler").warning(
            "%s is by %s. Its licence: %s.", self.name, self.credit, self.licence
        )
        pooch.get_logger().setLevel(logging.ERROR)
        downloader = pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)
        for url, digest in self.files.items():
            name = Path(urlsplit(url).path).name
            try:
                pooch.retrieve(url, digest, name, folder, downloader=downloader)
                continue
            except requests.RequestException as error:
                cause = "the server cannot be reached"
                if error.response is not None:
                    cause = f"the server answered {error.response.status_code}"
            except OSError as error:
                cause = f"{folder} cannot be written: {error.strerror}"
            except ValueError:
                cause = "its checksum is not the expected one"
            raise InputError(
                f"{url} could not be downloaded ({cause}). "
                "Try again, or put the corpus in a folder and give that with --data."
            )
        return folder
