"""Every name and call that the Python page of version 0.1.0 shows.

Programs were copied from that page, so change nothing here to suit a change, unless CHANGELOG.md
gives its upgrade step.
"""

import itertools
import pickle
import random

import merels
import numpy as np
import pyspiel
import pytest

WON = "B.WWW.B./.....B../........ w"
DRAWN = "BBBW..../.....W../W....... w"
KEYWORDS = {
    "variant": "twelve",
    "flying": False,
    "draw_after": None,
    "take_from_mills": True,
    "repetition": False,
}


def test_positions():
    position = merels.Position(WON)
    assert len(position.legal_moves()) == 54 and not position.over
    assert position.play("g1-d1") == merels.Position("B.WW.WB./.....B../........ b 0,0 1")
    assert position.image(1) != position
    assert position.image(1).canonical() == position.canonical()
    assert {pickle.loads(pickle.dumps(position))} == {position}
    assert position._repr_svg_().startswith("<svg")


def test_games_and_players(tmp_path):
    game = merels.Game(merels.Position(WON))
    game.play("g1-d1")
    assert (game.moves, len(game.positions), game.winner) == (["g1-d1"], 2, None)
    file = tmp_path / "game.pgn"
    file.write_text(game.pgn())
    assert [read.positions for read in merels.read_games(file)] == [game.positions]
    game.undo()
    assert game.moves == []
    for level in [1, 12, "easy"]:
        assert merels.Player(level, seed=1).choose(game).move in game.positions[0].legal_moves()


def test_the_oracles_questions(oracle):
    won = merels.Position(WON)
    drawn = merels.Position(DRAWN)
    assert oracle.verdict(won).value == "win"
    assert len(oracle.moves(won)) == 54
    assert len(oracle.line(won)) == 23
    assert len(oracle.traps(drawn)) == 1
    assert len(oracle.review(f"{DRAWN} g4-g1").mistakes) == 1
    assert "d2-d5" in oracle.openings(drawn, 1)
    assert len(oracle.puzzles(1, men=4)) == 1
    assert oracle.stats()["3-3-0-0"]["win"] == sum(oracle.histogram("3-3")["win"]) == 2_232_160


def test_the_rules_as_keywords_and_the_errors(tmp_path):
    shares = []
    merels.generate(tmp_path, men=3, to_end=True, progress=shares.append, **KEYWORDS)
    assert shares[-1] == 1
    oracle = merels.Oracle(tmp_path, **KEYWORDS)
    [game] = merels.read_games(f"{WON} g1-d1", **KEYWORDS)
    assert game.positions[0] == merels.Position(WON, **KEYWORDS)
    assert oracle.verdict(game.positions[0]).value in ["win", "draw", "loss"]

    with pytest.raises(ValueError):
        merels.Position("nonsense")
    with pytest.raises(ValueError):
        oracle.verdict(merels.Position(WON, variant="nine"))
    with pytest.raises(merels.MissingTables):
        oracle.verdict(merels.Position("start", **KEYWORDS))
    [table] = tmp_path.glob("*-never-*/3-3-0-0.table")
    table.unlink()
    table.write_bytes(b"MERELS")
    with pytest.raises(merels.DamagedTable):
        merels.Oracle(tmp_path, **KEYWORDS).verdict(game.positions[0])


def test_arrays(oracle):
    positions = [merels.Position(WON), merels.Position(DRAWN)]
    boards, hands, counters = merels.to_arrays(positions)
    assert (boards.shape, hands.shape, counters.shape) == ((2, 24), (2, 2), (2,))
    assert boards[0, :8].tolist() == [-1, 0, 1, 1, 1, 0, -1, 0]
    assert list(merels.POINTS[:8]) == ["a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4"]
    assert merels.from_arrays(boards[:, merels.SYMMETRIES[1]]) == [p.image(1) for p in positions]
    assert oracle.values(boards).tolist() == oracle.values(boards, hands).tolist() == [1, 0]
    assert oracle.dtms(boards, hands, counters)[0].tolist() == [23, -1]
    dense = oracle.move_values(boards, hands).dense()
    assert dense.shape == (2, 600) and dense.max(axis=1).tolist() == [1, 0]
    for name, number in [("d7", 1), ("a7-d7", 25), ("a7-d7xg7", 1825)]:
        assert (merels.move_number(name), merels.move_name(number)) == (number, name)


def test_labelling_a_data_set(tables, monkeypatch):
    monkeypatch.setenv("MERELS_TABLES", str(tables))
    oracle = merels.Oracle()
    data = oracle.sample(60, balanced=True, distinct=True, best_moves=True, seed=1)
    policy = data.best.dense() > -2
    assert policy.shape == (60, 600)
    turned = data.boards[:, merels.SYMMETRIES[1]]
    assert np.array_equal(oracle.values(turned, data.hands), data.values)


def test_judging_a_game_of_openspiel():
    rules = {"draw_after": None, "repetition": False}
    oracle = merels.Oracle(**rules)
    rng = random.Random(1)
    judged = []
    for _ in range(5):
        state = pyspiel.load_game("nine_mens_morris").new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        actions = " ".join(map(str, state.history()))
        [game] = merels.read_games(actions, numbering="openspiel", **rules)
        for before, after in itertools.pairwise(game.positions):
            try:
                value, reply = oracle.values(*merels.to_arrays([before, after], **rules))
            except merels.MissingTables:
                continue
            judged.append(-reply <= value)
    assert judged and all(judged)
