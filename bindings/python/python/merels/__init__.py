"""A solver and perfect-play oracle for Nine Men's Morris and its relatives.

>>> import merels
>>> position = merels.Position("B.WWW.B./.....B../........ w")
>>> merels.Oracle().verdict(position)
Verdict(value='win', dtz=23, dtm=23, dtm_exact=True)

Positions with up to four men a side need no set-up. For the rest, call `generate()` once.
"""

from . import _interpreter as _interpreter
from ._answers import Choice, RankedMove, Review, ReviewedPly, Trap, Verdict
from ._arrays import POINTS, SYMMETRIES, MoveValues, Samples, from_arrays, to_arrays
from ._native import (
    VERSION,
    DamagedTable,
    Game,
    MissingTables,
    Position,
    generate,
    move_image,
    move_name,
    move_number,
)
from ._oracle import Oracle, Player
from ._preparation import (
    ExplainedMove,
    Mistakes,
    OpeningResults,
    PlayerSummary,
    Puzzle,
    RecurringMistake,
    Repertoire,
    Why,
)
from ._records import read_games
from ._rules import Rules

__version__ = VERSION

__all__ = [
    "POINTS",
    "SYMMETRIES",
    "Choice",
    "DamagedTable",
    "ExplainedMove",
    "Game",
    "MissingTables",
    "Mistakes",
    "MoveValues",
    "OpeningResults",
    "Oracle",
    "Player",
    "PlayerSummary",
    "Position",
    "Puzzle",
    "RankedMove",
    "RecurringMistake",
    "Repertoire",
    "Review",
    "ReviewedPly",
    "Rules",
    "Samples",
    "Trap",
    "Verdict",
    "Why",
    "from_arrays",
    "generate",
    "move_image",
    "move_name",
    "move_number",
    "read_games",
    "to_arrays",
]
