"""Games from files and text."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from . import _native
from ._native import Game
from ._rules import Rules

if TYPE_CHECKING:
    from typing_extensions import Unpack

Source = str | bytes | os.PathLike[str]
Games = Source | Iterable[Source | Game]
"""A file or its text, or several of those, or games."""


def bytes_of(source: Source) -> bytes:
    if isinstance(source, bytes):
        return source
    if isinstance(source, str) and not os.path.isfile(source):
        return source.encode()
    return Path(source).read_bytes()


def texts_of(games: Games) -> list[bytes]:
    several = [games] if isinstance(games, str | bytes | os.PathLike) else games
    return [one.pgn().encode() if isinstance(one, Game) else bytes_of(one) for one in several]


def read_games(
    source: Source, *, numbering: str | None = None, **rules: Unpack[Rules]
) -> list[Game]:
    """Every game of a file, or of its text, in any form that `merels review` reads.

    Keywords win over the rules that a record states. With `numbering="openspiel"`, bare numbers are
    OpenSpiel's actions. Whatever the reader passes over is named in a warning.
    """
    games = _native.read_games(bytes_of(source), numbering, **rules)
    for _, notes in games:
        for note in notes:
            warnings.warn(note, stacklevel=2)
    return [game for game, _ in games]
