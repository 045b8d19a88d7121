"""The oracle, and the players that consult it."""

from __future__ import annotations

import functools
import operator
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._answers import Choice, RankedMove, Review, ReviewedPly, Trap, Verdict
from ._arrays import MoveValues, Samples, checked
from ._native import Game, Position
from ._preparation import PlayerSummary, Puzzle, Repertoire, Why, as_explained, as_player, as_puzzle
from ._records import Games, Source, bytes_of, texts_of
from ._rules import Rules, Side, Value

if TYPE_CHECKING:
    from typing_extensions import Unpack

Span = int | tuple[int, int] | range
"""A number, a `range`, or the first and the last of some numbers."""


class Oracle:
    """Exact answers, from the tables in a folder. Threads may share it.

    `tables` is by default the folder of the `merels` command. A rule holds if the oracle states it,
    or the position, game or record that it is asked about; where the two disagree, that is a
    `ValueError`. Any question may raise `MissingTables` or `DamagedTable`; it never guesses.

    Of a `Game` it judges the last position, and there a move that draws by repetition is a draw.

    The bulk calls take `boards` of the shape (n, 24), with 1 for the mover's men, -1 for the
    opponent's and 0 for none, in the order of `POINTS`. `hands` has the shape (n, 2), the mover's
    first, and `counters` the shape (n,); both are 0 if left out. These calls use all cores.
    """

    def __init__(self, tables: str | os.PathLike[str] | None = None, **rules: Unpack[Rules]):
        self._native = _native.Oracle(tables, **rules)
        self._stated = rules

    @property
    def tables(self) -> Path:
        """The folder that it reads."""
        return self._native.tables

    @property
    def rules(self) -> Rules:
        """Its rules, as keywords: `Position(text, **oracle.rules)`."""
        return self._native.rules

    def __repr__(self) -> str:
        keywords = "".join(f", {name}={value!r}" for name, value in self._stated.items())
        return f"Oracle({str(self.tables)!r}{keywords})"

    def __reduce__(self) -> tuple[Callable[[Path], Oracle], tuple[Path]]:
        return functools.partial(type(self), **self._stated), (self.tables,)

    def value(self, position: Position | Game) -> Value:
        """The result for the side to move. This is quicker than `verdict`."""
        if isinstance(position, Game):
            return self.verdict(position).value
        return self._native.value(position)

    def verdict(self, position: Position | Game) -> Verdict:
        """The result for the side to move, with its distances."""
        worth, rules = self._native.verdict(_as_game(position))
        return Verdict(*worth, rules)

    def moves(self, position: Position | Game) -> list[RankedMove]:
        """Every legal move, best first by value and dtz, and then by dtm."""
        return [RankedMove(move, *worth) for move, worth in self._native.moves(_as_game(position))]

    def best(self, position: Position | Game) -> str | None:
        """The move that best play begins with, or None if the game is over."""
        return self._native.best(_as_game(position))

    def line(self, position: Position | Game) -> list[str]:
        """Best play for both sides, to the end of the game, or for 20 plies if it is drawn."""
        return self._native.line(_as_game(position))

    def why(self, position: Position | Game) -> Why | None:
        """The reason behind the best move, or None if the game is over."""
        moves = _native.why(self._native, _as_game(position))
        if not moves:
            return None
        move, worth, line, reasons = moves[0]
        return Why(move, *worth, line, reasons, [as_explained(other) for other in moves[1:]])

    def traps(self, position: Position | Game) -> list[Trap]:
        """The drawing moves, those with the most losing replies first."""
        return [Trap(*trap) for trap in self._native.traps(_as_game(position))]

    def openings(self, start: Position | Game, depth: int = 2) -> str:
        """The tree of safe moves, so many plies deep, as PGN with its mistakes marked."""
        return self._native.openings(_as_game(start), _whole("depth", depth, 8))

    def repertoire(
        self,
        side: Side,
        start: Position | Game | None = None,
        *,
        depth: int = 10,
        most_moves: int = 300,
        games: Games = (),
        player: str | None = None,
    ) -> Repertoire:
        """What a side should play for so many plies, from the empty board or another start.

        It keeps the `player`'s own moves of the `games` where they hold, and covers every reply
        in them.
        """
        game = _as_game(Position(**self.rules) if start is None else start)
        size = _whole("depth", depth, 8), _whole("most_moves", most_moves, 16)
        own = texts_of(games), player
        pgn, moves, coverage = _native.repertoire(self._native, game, side, size, own)
        return Repertoire(pgn, moves, dict(coverage))

    def summary(self, games: Games, *, player: str | None = None) -> list[PlayerSummary]:
        """Each player's mistakes, those that recur, and the results by opening.

        A game that cannot be read or played is left out, with a warning.
        """
        return list(map(as_player, _native.summary(self._native, (texts_of(games), player))))

    def review(self, game: Game | Source, *, numbering: str | None = None) -> Review:
        """Values every move of a game, or of a record or a file that holds one."""
        if isinstance(game, Game):
            return _as_review(_native.review_of_game(self._native, game))
        reviews = self.reviews(game, numbering=numbering)
        if len(reviews) > 1:
            raise ValueError(f"the record holds {len(reviews)} games: call reviews() for them all")
        return reviews[0]

    def reviews(self, source: Source, *, numbering: str | None = None) -> list[Review]:
        """Reviews each game that `read_games` would read."""
        return list(map(_as_review, _native.reviews(self._native, bytes_of(source), numbering)))

    def values(
        self, boards: ArrayLike, hands: ArrayLike | None = None, counters: ArrayLike | None = None
    ) -> NDArray[np.int8]:
        """Each row's value for its mover: 1 win, 0 draw, -1 loss."""
        return _native.values(self._native, checked(boards, hands, counters))

    def move_values(
        self, boards: ArrayLike, hands: ArrayLike | None = None, counters: ArrayLike | None = None
    ) -> MoveValues:
        """The value of every legal move of each row."""
        return MoveValues(*_native.move_values(self._native, checked(boards, hands, counters)))

    def dtms(
        self, boards: ArrayLike, hands: ArrayLike | None = None, counters: ArrayLike | None = None
    ) -> tuple[NDArray[np.int16], NDArray[np.bool_]]:
        """Each row's dtm, or -1 for a draw, and whether that is exact.

        Beyond four men a side, this takes the distances to the end.
        """
        return _native.dtms(self._native, checked(boards, hands, counters))

    def sample(
        self,
        n: int,
        *,
        sectors: str | Iterable[str] = (),
        value: Value | None = None,
        dtz: Span | None = None,
        dtm: Span | None = None,
        played: bool = False,
        balanced: bool = False,
        distinct: bool = False,
        best_moves: bool = False,
        seed: int = 0,
    ) -> Samples:
        """Random positions with their labels: the rows of `merels sample` with the same flags.

        `balanced` gives equally many wins, draws and losses from each of four phases, and
        `distinct` no two that are alike under a symmetry. There are fewer than `n` rows if no more
        pass. The same seed and tables give the same rows.
        """
        wanted = {
            "sectors": [sectors] if isinstance(sectors, str) else list(sectors),
            "value": value,
            "dtz": None if dtz is None else _ends("dtz", dtz),
            "dtm": None if dtm is None else _ends("dtm", dtm),
            "played": played,
            "balanced": balanced,
            "distinct": distinct,
            "seed": _whole("seed", seed, 64),
        }
        arrays, values, distances = _native.data_set(self._native, _whole("n", n, 32), wanted)
        best = _holding(self.move_values(*arrays), values) if best_moves else None
        return Samples(*arrays, values, distances, best)

    def puzzles(
        self,
        n: int,
        *,
        win_in: Span = (2, 5),
        phase: Literal["placing", "moving"] | None = None,
        men: int | None = None,
        task: Literal["win", "hold"] | None = None,
        theme: str | None = None,
        games: Games | None = None,
        player: str | None = None,
        seed: int = 0,
    ) -> list[Puzzle]:
        """Up to `n` puzzles, as `merels puzzles` makes them with the same flags.

        `men` is what each side of their games starts with. Wins of more than four moves take the
        distances to the end. With `games`, they are the positions in which the `player` went wrong.
        """
        wanted = {
            "count": _whole("n", n, 32),
            "win_in": _ends("win_in", win_in),
            "phase": phase,
            "men": men,
            "task": task,
            "theme": theme,
            "seed": _whole("seed", seed, 64),
            "games": None if games is None else (texts_of(games), player),
        }
        return list(map(as_puzzle, _native.puzzles(self._native, wanted)))

    def stats(self) -> dict[str, dict[Value, int]]:
        """For each sector that has been generated, how many of its boards have each value."""
        return {
            sector: {"win": wins, "draw": draws, "loss": losses}
            for sector, (wins, draws, losses) in self._native.stats()
        }

    def histogram(self, sector: str, *, to_end: bool = False) -> dict[Value, list[int]]:
        """How many of a sector's boards are won, and lost, at each dtz, or at each dtm."""
        wins, losses = self._native.histogram(sector, to_end)
        return {"win": wins, "loss": losses}


class Player:
    """A computer opponent of a level from 1 to 12: `easy` is 3, `medium` 7 and `hard` 12.

    The same level, seed, tables and games give the same moves. Only `hard` reads the oracle's
    tables, and where they are missing it searches.
    """

    def __init__(self, level: str | int = "hard", *, seed: int = 0, oracle: Oracle | None = None):
        self._native = _native.Player(level, _whole("seed", seed, 64))
        self._oracle = oracle or Oracle()

    def choose(self, game: Game | Position) -> Choice | None:
        """Its move, or None if the game is over."""
        choice = self._native.choose(self._oracle._native, _as_game(game))
        return Choice(*choice) if choice else None


def _as_game(game: Game | Position) -> Game:
    return game if isinstance(game, Game) else Game(game)


def _as_review(found: _native._Review) -> Review:
    moves, decisive, summary, notes, pgn, rules = found
    plies = [
        ReviewedPly(ply, position, move, before, Verdict(*after, rules), best, line, reasons)
        for ply, (position, move, before, after, best, line, reasons) in enumerate(moves, 1)
    ]
    return Review(plies, plies[decisive - 1] if decisive else None, summary, notes, pgn, rules)


def _holding(moves: MoveValues, values: NDArray[np.int8]) -> MoveValues:
    holds = moves.values == values[moves.rows]
    held_before = np.concatenate([[0], np.cumsum(holds)])
    return MoveValues(held_before[moves.starts], moves.moves[holds], moves.values[holds])


def _whole(name: str, number: int, bits: int) -> int:
    if not 0 <= operator.index(number) < 2**bits:
        raise ValueError(f"{name} is {number}, but must be from 0 to {2**bits - 1}")
    return operator.index(number)


def _ends(name: str, span: Span) -> tuple[int, int]:
    if isinstance(span, range):
        if span.step != 1:
            raise ValueError(f"{name} is {span}, but must have no step")
        span = span.start, span.stop - 1
    first, last = span if isinstance(span, tuple | list) else (span, span)
    if first > last:
        raise ValueError(f"{name} goes from {first} down to {last}")
    return _whole(name, first, 16), _whole(name, last, 16)
