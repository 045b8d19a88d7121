"""The keywords that choose the rules."""

from typing import Literal, TypedDict

Value = Literal["win", "draw", "loss"]
Side = Literal["white", "black"]


class Rules(TypedDict, total=False):
    """The keywords for the rules, which positions, oracles and `generate` all take."""

    variant: str
    """`nine`, the default, or `twelve`, `morabaraba` or `lasker`. `morabaraba-tournament` is
    `morabaraba` with `return_ban` and `endgame_draw_after=10`."""
    flying: bool
    """Whether a side with three men may move to any empty point. True by default."""
    draw_after: int | Literal["never"] | None
    """How many plies without a capture or placement draw the game: 100, or None for no limit."""
    take_from_mills: bool
    """Whether a man in a mill may be taken like any other. False by default."""
    repetition: bool
    """Whether a position's third occurrence draws a game. True by default."""
    return_ban: bool
    """Whether a man that has slid from one mill into another may not slide straight back."""
    endgame_draw_after: int | Literal["never"] | None
    """The draw limit while a side has three men on the board, if that is lower. None by default."""
    fly_after_placing: bool
    """Whether, in Lasker Morris, a side flies only once its hand is empty. False by default."""
