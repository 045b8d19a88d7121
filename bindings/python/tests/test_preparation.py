"""Reasons, summaries, repertoires and puzzles, on positions that need no tables."""

import merels
import pytest

DRAWN = "BBBW..../.....W../W....... w"
SEASON = (
    f'[White "Anna"][Result "0-1"][FEN "{DRAWN}"] g4-g1 0-1\n\n' * 2
    + f'[White "Ben"][FEN "{DRAWN}"] d2-d5 *\n\n'
)


@pytest.mark.parametrize("variant", ["nine", "twelve", "lasker", "morabaraba"])
def test_the_best_move_has_its_reason_in_every_variant(variant):
    oracle = merels.Oracle(variant=variant)
    position = merels.Position("B.WWW.B./.....B../........ w", variant=variant)
    why = oracle.why(position)
    assert (why.move, why.value) == (oracle.best(position), oracle.value(position))
    assert why.line[0] == why.move and why.reasons
    assert all(other.move != why.move and other.reasons for other in why.alternatives)
    assert oracle.why(merels.Position("WW....../BBB...../........ w", variant=variant)) is None


def test_a_summary_has_what_recurs_and_leaves_a_bad_game_out():
    with pytest.warns(UserWarning, match="game 4 is left out"):
        (anna,) = merels.Oracle().summary(SEASON + "1. d6 d6 *", player="anna")
    (mistake,) = anna.recurring
    assert (mistake.times, mistake.played, mistake.best) == (2, ["g4-g1"], ["d2-d5"])
    assert [(own.games, own.lost) for own in anna.openings] == [(2, 2)]
    assert merels.Oracle().summary(merels.read_games(SEASON), player="Anna") == [anna]
    with pytest.raises(ValueError, match="Anna; Ben"):
        merels.Oracle().summary(SEASON, player="Eve")


def test_a_repertoire_reads_back_and_says_what_it_covers():
    repertoire = merels.Oracle().repertoire("white", merels.Position(DRAWN), depth=5, most_moves=20)
    assert merels.read_games(repertoire.pgn)[0].moves[0] == "d2-d5"
    assert 5 <= repertoire.moves <= 20 and list(repertoire.coverage) == [5, 7, 9]


def test_puzzles_by_task_by_theme_and_from_games():
    oracle = merels.Oracle()
    (held,) = oracle.puzzles(1, men=4, task="hold")
    assert [m.move for m in oracle.moves(held.position) if m.value == "draw"] == held.keys
    assert oracle.puzzles(1, men=3, theme="two-threats")[0].reasons[0].startswith("Two threats")
    (own,) = oracle.puzzles(5, games=SEASON, player="Anna")
    assert (own.task, own.keys, own.mistake.move) == ("hold", ["d2-d5"], "g4-g1")
    with pytest.raises(ValueError, match="two-threats"):
        oracle.puzzles(1, theme="fork")
