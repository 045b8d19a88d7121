"""What the oracle says. Distances are in plies."""

from dataclasses import dataclass, field

from ._native import Position
from ._rules import Rules, Value


@dataclass(frozen=True)
class Verdict:
    """A position's worth to the side to move, with best play."""

    value: Value
    dtz: int | None
    """To the next capture or the end. None for a draw, and while men must be placed."""
    dtm: int | None
    """To the end of the game. None for a draw, and until the distances are generated."""
    dtm_exact: bool | None
    """False where the fastest win might break the draw limit, so that dtm is a lower bound."""
    rules: Rules = field(default_factory=lambda: Rules(), repr=False, compare=False)
    """Those that it was given under."""


@dataclass(frozen=True)
class RankedMove:
    """A move with its worth to its maker, as in a `Verdict`. The distances count the move."""

    move: str
    value: Value
    dtz: int | None
    dtm: int | None
    dtm_exact: bool | None


@dataclass(frozen=True)
class Trap:
    """A drawing move, with the replies that lose and those that hold."""

    move: str
    kind: str
    """`trap` if a natural reply loses; else `threat`, `quiet` or `harmless`, as in `--traps`."""
    losing: list[str]
    holding: list[str]
    grade: int
    """How likely a strong but fallible opponent is to go wrong, from 0 to 1,000."""


@dataclass(frozen=True)
class Choice:
    """The move that a player chose."""

    move: str
    exact: bool
    """Whether the move is proved to keep the position's value."""


@dataclass(frozen=True)
class ReviewedPly:
    """One move of a reviewed game. The values are its maker's."""

    ply: int
    """Counted from 1."""
    position: Position
    """Before the move."""
    move: str
    before: Value
    after: Verdict
    best: list[str]
    """The moves that keep the value."""
    refutation: list[str]
    """Best play after a mistake."""
    reasons: list[str]
    """What that line shows, in sentences."""

    @property
    def is_mistake(self) -> bool:
        """Whether the move threw away a win or a draw."""
        return self.after.value != self.before


@dataclass(frozen=True, repr=False)
class Review:
    """A game with every move valued."""

    plies: list[ReviewedPly]
    decisive: ReviewedPly | None
    """The last mistake, unless the game ends as a draw."""
    summary: str
    notes: list[str]
    """What else a reader should know, such as text that was passed over."""
    pgn: str
    """The game with the review in its marks, comments and variations."""
    rules: Rules
    """Those that it was given under."""

    @property
    def mistakes(self) -> list[ReviewedPly]:
        """The moves that threw away a win or a draw."""
        return [ply for ply in self.plies if ply.is_mistake]

    def __repr__(self) -> str:
        return f"<Review: {self.summary}>"
