"""Positions and moves as NumPy arrays."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import Position
from ._rules import Rules

if TYPE_CHECKING:
    from typing_extensions import Unpack

Arrays = tuple[NDArray[np.int8], NDArray[np.int8], NDArray[np.uint32]]
Integer = TypeVar("Integer", np.int8, np.uint32)

POINTS: tuple[str, ...] = tuple(_native.POINTS)
"""The points' names, in the order of a board's columns."""

SYMMETRIES: NDArray[np.intp] = np.array(_native.symmetries(), np.intp)
"""`boards[:, SYMMETRIES[s]]` are the boards under symmetry `s`, as in `Position.image(s)`."""
SYMMETRIES.flags.writeable = False


@dataclass(frozen=True, eq=False)
class MoveValues:
    """The moves of many positions. Those of row `i` are `moves[starts[i]:starts[i + 1]]`."""

    starts: NDArray[np.int64]
    moves: NDArray[np.uint16]
    """Each move's `move_number`."""
    values: NDArray[np.int8]
    """For its maker: 1 win, 0 draw, -1 loss."""

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> dict[str, int]:
        """One row's moves by name, with their values."""
        row = range(len(self))[row]
        own = slice(self.starts[row], self.starts[row + 1])
        names = map(_native.move_name, self.moves[own].tolist())
        return dict(zip(names, self.values[own].tolist(), strict=True))

    @property
    def rows(self) -> NDArray[np.intp]:
        """Each move's row."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    def dense(self) -> NDArray[np.int8]:
        """The values as an array of the shape (n, 600), with -2 where there is no move.

        A column is a move's number without its capture, and has the value of the best capture.
        Which man to take is in `moves` alone.
        """
        table = np.full((len(self), _native.STEPS), -2, np.int8)
        np.maximum.at(table, (self.rows, self.moves % _native.STEPS), self.values)
        return table


@dataclass(frozen=True, eq=False)
class Samples:
    """Random positions with their labels, a row each. A distance of -1 stands for none."""

    boards: NDArray[np.int8]
    hands: NDArray[np.int8]
    counters: NDArray[np.uint32]
    """All 0, unless the positions are from played games."""
    values: NDArray[np.int8]
    dtz: NDArray[np.int16]
    best: MoveValues | None
    """The moves that keep each row's value, if they were asked for."""

    def __len__(self) -> int:
        return len(self.values)


def to_arrays(positions: Iterable[Position], **rules: Unpack[Rules]) -> Arrays:
    """The boards, hands and counters of some positions, as the oracle's bulk calls take them.

    Arrays have no room for rules. A position that has its own is refused, unless they are given.
    """
    return _native.to_arrays(list(positions), **rules)


def from_arrays(
    boards: ArrayLike,
    hands: ArrayLike | None = None,
    counters: ArrayLike | None = None,
    **rules: Unpack[Rules],
) -> list[Position]:
    """The position of each row. White is to move, unless the mover has more men in hand."""
    return _native.from_arrays(checked(boards, hands, counters), **rules)


def checked(boards: ArrayLike, hands: ArrayLike | None, counters: ArrayLike | None) -> Arrays:
    boards = np.asarray(boards)
    if boards.shape == (0,):
        boards = boards.reshape(0, 24)
    if boards.ndim != 2 or boards.shape[1] != 24:
        raise ValueError(f"boards has the shape {boards.shape}, but must have (n, 24)")
    rows = len(boards)
    return (
        _whole_numbers("boards", boards, (rows, 24), np.int8, range(-1, 2)),
        _whole_numbers("hands", hands, (rows, 2), np.int8, range(13)),
        _whole_numbers("counters", counters, (rows,), np.uint32, range(2**32)),
    )


def _whole_numbers(
    name: str, given: ArrayLike | None, shape: tuple[int, ...], kind: type[Integer], allowed: range
) -> NDArray[Integer]:
    """A cast alone would take 257 for 1, and 0.5 for 0."""
    if given is None:
        return np.zeros(shape, kind)
    array = np.asarray(given)
    if array.shape != shape:
        raise ValueError(f"{name} has the shape {array.shape}, but must have {shape}")
    if array.dtype.kind not in "iuf":
        raise ValueError(f"{name} must hold numbers, not {array.dtype}")
    least, most = allowed[0], allowed[-1]
    if array.size and (array.dtype.kind == "f" or array.min() < least or array.max() > most):
        faults = np.argwhere((array < least) | (array > most) | (array != np.floor(array)))
        if len(faults):
            raise ValueError(
                f"row {faults[0][0]} of {name} holds {array[tuple(faults[0])]}, "
                f"which is no whole number from {least} to {most}"
            )
    return np.require(array, kind, ["C", "A"])
