import pickle
import shutil

import merels
import pytest
from merels import Game, Oracle, Player, Position, Verdict

WON = Position("B.WWW.B./.....B../........ w")
LOST_GAME = Game(Position("BBBW..../.....W../W....... w"), ["g4-g1", "a7-d5", "c5-a1", "d5-a7xa1"])


def test_small_endgames_need_no_tables():
    oracle = Oracle()
    assert oracle.verdict(WON) == Verdict("win", 23, 23, True)
    moves = oracle.moves(WON)
    assert sorted(ranked.move for ranked in moves) == sorted(WON.legal_moves())
    assert oracle.verdict(WON.play(moves[0].move)) == Verdict("loss", 22, 22, True)
    line = Game(WON, oracle.line(WON))
    assert (len(line.moves), line.over, line.winner) == (23, "two-men", "white")


def test_an_oracle_answers_under_its_own_rules_also_after_pickling():
    oracle = pickle.loads(pickle.dumps(Oracle(draw_after=22)))
    assert oracle.verdict(WON) == Verdict("draw", None, None, None)


def test_missing_and_damaged_tables_and_other_variants_are_told_apart(tables, tmp_path):
    with pytest.raises(merels.MissingTables, match="merels generate"):
        Oracle().value(Position())
    for position in [
        Position(variant="lasker"),
        Position("WW....../BBB...../........ w", variant="nine"),
    ]:
        with pytest.raises(ValueError, match="`variant` is twelve"):
            Oracle(variant="twelve").verdict(position)
    shutil.copytree(tables, tmp_path / "copy")
    (tmp_path / "copy/flying-100/3-3-0-0.table").write_bytes(b"MERELS")
    with pytest.raises(merels.DamagedTable, match="3-3-0-0") as caught:
        Oracle(tmp_path / "copy").value(WON)
    assert type(pickle.loads(pickle.dumps(caught.value))) is merels.DamagedTable


def test_a_review_names_the_mistake():
    review = Oracle().review(LOST_GAME)
    [mistake] = review.mistakes
    assert review.decisive == mistake and "g4-g1" in review.summary
    assert (mistake.ply, mistake.before, mistake.after.value) == (1, "draw", "loss")
    assert Game(mistake.position, [mistake.move, *mistake.refutation]).winner == "black"
    assert merels.read_games(review.pgn)[0].moves == LOST_GAME.moves


def test_a_records_rules_apply_and_may_not_clash_with_the_oracles():
    record = Game(Position(str(WON), draw_after=10), ["g1-d1"]).pgn()
    assert Oracle().review(record).plies[0].before == "draw"
    with pytest.raises(ValueError, match="draw_after"):
        Oracle(draw_after=100).review(record)
    assert len(Oracle().reviews(record + record)) == 2
    with pytest.raises(ValueError, match="2 games"):
        Oracle().review(record + record)


def test_hard_wins_and_a_seed_repeats_a_game():
    def played(seed):
        game, players = Game(WON), {"white": Player(), "black": Player("easy", seed=seed)}
        while choice := players[game.position.turn].choose(game):
            assert choice.exact == (game.position.turn == "white")
            game.play(choice.move)
        return game

    assert played(1).winner == "white" and played(1) == played(1)
    with pytest.raises(ValueError, match="expert"):
        Player("expert")
    assert Player(7, seed=2).choose(Game()) == Player("medium", seed=2).choose(Game())


def test_traps_openings_and_puzzles(oracle):
    drawn = LOST_GAME.positions[0]
    trap = oracle.traps(drawn)[0]
    assert 0 < trap.grade <= 1000
    after = drawn.play(trap.move)
    assert {oracle.value(after.play(reply)) for reply in trap.losing} == {"win"}
    assert {oracle.value(after.play(reply)) for reply in trap.holding} == {"draw"}
    assert "??" in oracle.openings(drawn, depth=1)
    for puzzle in (puzzles := Oracle().puzzles(2, win_in=3, men=4)):
        assert [m.move for m in oracle.moves(puzzle.position) if m.dtm == 5] == puzzle.line[:1]
    assert len(puzzles) == 2


def test_counts(oracle):
    counts = oracle.stats()["3-3-0-0"]
    assert counts == {"win": 2_232_160, "draw": 4_112, "loss": 455_648}
    histogram = oracle.histogram("3-3", to_end=True)
    assert (sum(histogram["win"]), len(histogram["loss"])) == (counts["win"], 27)
