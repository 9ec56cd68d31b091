"""The files in which one run keeps its work for the next.

Each holds what the last run used and no more. It starts with its format's number, and then a checksum of both
its content and the program that wrote it. So a file that is stale, damaged or foreign just counts as missing.
"""

import hashlib
import os
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

from ..atomic import is_temporary, replace_file, writing
from ..errors import OptionError
from ..markup.parser import PARSER_VERSION

Kept = TypeVar("Kept")

_FORMAT = b"topictree cache, format 1\n"
_CHECKSUM_BYTES = 32
_KEY_BYTES = 16
# A temporary file that is younger than this may belong to a run that is still going.
_ABANDONED_AFTER_SECONDS = 3600


def key_of(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()[:_KEY_BYTES]


def check_cache_folder(folder: str | None, published: Path) -> None:
    """Raises OptionError if the cache would be published, or is no folder."""
    if folder is None:
        return
    if Path(os.path.realpath(folder)).is_relative_to(os.path.realpath(published)):
        raise OptionError(
            f"The cache {folder} lies inside {published}, so it would be published with the site. "
            "Name a folder outside it, such as .cache/topictree."
        )
    if os.path.exists(folder) and not os.path.isdir(folder):  # noqa: PTH110, PTH112
        raise OptionError(f"The cache {folder} is a file. Name a folder, such as .cache/topictree.")


def load(folder: str | None, name: str, kind: type[Kept]) -> Kept | None:
    """What was kept, or None unless this very program saved such a file, and it is whole."""
    if folder is None:
        return None
    file = _file(folder, name)
    with suppress(OSError, msgspec.DecodeError):
        saved = memoryview(file.read_bytes() if file.is_file() else b"")
        body = saved[len(_FORMAT) + _CHECKSUM_BYTES :]
        if saved[: len(_FORMAT) + _CHECKSUM_BYTES] == _header(name, body):
            return msgspec.msgpack.decode(body, type=kind)
    return None


def save(folder: str, name: str, kept: object) -> None:
    """Keep a value for the next run. Raises WriteError, and UnicodeEncodeError for text that `can_keep` refuses."""
    body = msgspec.msgpack.encode(kept)
    replace_file(str(_file(folder, name)), _header(name, body) + body)
    with writing(folder), suppress(FileNotFoundError):
        for file in Path(folder).iterdir():
            if is_temporary(file.name) and time.time() - file.lstat().st_mtime > _ABANDONED_AFTER_SECONDS:
                file.unlink()


def can_keep(value: object) -> bool:
    """False if it holds half a character, as the name of a file that is not UTF-8 does."""
    try:
        msgspec.msgpack.encode(value)
    except UnicodeEncodeError:
        return False
    return True


def _file(folder: str, name: str) -> Path:
    return Path(folder, f"topictree-{name}.cache").absolute()


def _header(name: str, body: bytes | memoryview) -> bytes:
    checksum = hashlib.sha256(_program() + name.encode())
    checksum.update(body)
    return _FORMAT + checksum.digest()


@cache
def _program() -> bytes:
    """A digest of our code. It stands for our version, as an install from git may change and keep its number."""
    digest = hashlib.sha256(f"{sys.version_info[:3]} {PARSER_VERSION}".encode())
    for file in sorted(Path(__file__).parent.parent.rglob("*.py")):
        digest.update(file.read_bytes())
    return digest.digest()
