"""What a player prepares with: reasons, summaries, repertoires and puzzles."""

from __future__ import annotations

from dataclasses import dataclass, field

from . import _native
from ._answers import RankedMove
from ._native import Position
from ._rules import Side


@dataclass(frozen=True)
class ExplainedMove(RankedMove):
    """A move, and what comes of it."""

    line: list[str]
    """The move, and best play after it."""
    reasons: list[str]
    """What that line shows, in the sentences of a review."""


@dataclass(frozen=True)
class Why(ExplainedMove):
    """The best move, with its reason."""

    alternatives: list[ExplainedMove]
    """Up to three moves that look natural, and fail or are slower."""


@dataclass(frozen=True)
class Puzzle:
    """A position to solve. `line` begins with one of its `keys`, and a made puzzle has just one."""

    position: Position
    dtm: int | None
    """The plies of the win, if the puzzle asks for the fastest."""
    line: list[str]
    task: str
    """`win`, or `hold` for a draw."""
    keys: list[str]
    theme: str
    difficulty: int
    """From 1 to 5."""
    reasons: list[str]
    mistake: ExplainedMove | None
    """The move that was played in the game, or the one that tempts in a draw to hold."""


@dataclass(frozen=True)
class Mistakes:
    """How many of some moves threw a result away."""

    moves: int
    wins_let_go: int
    draws_let_go: int


@dataclass(frozen=True)
class RecurringMistake:
    """A position in which a player went wrong more than once, or in one like it."""

    position: Position
    times: int
    played: list[str]
    """The most frequent first."""
    best: list[str]
    reasons: list[str]
    """What is wrong with the first of `played`."""


@dataclass(frozen=True)
class OpeningResults:
    """How a player's games went that began alike. Some may have no result."""

    side: Side
    start: Position
    moves: list[str]
    games: int
    won: int
    drawn: int
    lost: int


@dataclass(frozen=True)
class PlayerSummary:
    """What some games say about one player."""

    name: str
    games: int
    placing: Mistakes
    moving: Mistakes
    recurring: list[RecurringMistake]
    openings: list[OpeningResults]


@dataclass(frozen=True)
class Repertoire:
    """One move at each of a side's turns, against the replies that people would play."""

    pgn: str = field(repr=False)
    moves: int
    """How many it has."""
    coverage: dict[int, float]
    """For levels 5, 7 and 9, the share of their replies that it has."""


def as_explained(found: _native._Explanation) -> ExplainedMove:
    move, worth, line, reasons = found
    return ExplainedMove(move, *worth, line, reasons)


def as_puzzle(found: _native._Puzzle) -> Puzzle:
    mistake = found[8]
    return Puzzle(*found[:8], as_explained(mistake) if mistake else None)


def as_player(found: _native._Player) -> PlayerSummary:
    name, games, placing, moving, recurring, openings = found
    return PlayerSummary(
        name,
        games,
        Mistakes(*placing),
        Mistakes(*moving),
        [RecurringMistake(*mistake) for mistake in recurring],
        [OpeningResults(*results) for results in openings],
    )
