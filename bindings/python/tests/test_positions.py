import copy
import pickle

import merels
import pytest
from merels import Game, Position

THREE_A_SIDE = "B.WWW.B./.....B../........ w"


def leaves(position, depth):
    if depth == 0:
        return 1
    return sum(leaves(position.play(move), depth - 1) for move in position.legal_moves())


def test_a_move_gives_a_new_position():
    start = Position()
    after = start.play("D6")
    assert str(after) == "......../.W....../........ b 8,9 0"
    assert (after.turn, after.men("white"), after.hand("white")) == ("black", ["d6"], 8)
    assert start == Position("start") and leaves(start, 3) == 24 * 23 * 22
    assert Position(after.fen()) == after


def test_a_position_keeps_its_rules():
    sliding = Position(THREE_A_SIDE, flying=False, draw_after=None)
    assert len(Position(THREE_A_SIDE).legal_moves()) == 3 * 18
    assert sorted(sliding.legal_moves()) == ["g1-d1", "g4-f4", "g7-d7"]
    assert sliding.play("g1-d1").rules == sliding.rules != Position().rules
    assert repr(sliding).endswith("0,0 0', flying=False, draw_after=None)")
    assert Position(variant="twelve").hand("black") == 12
    assert "d6-d7" in Position(variant="lasker").play("d6").play("a1").legal_moves()


@pytest.mark.parametrize(
    "rules", [{}, {"variant": "morabaraba", "take_from_mills": True}, {"draw_after": 7}]
)
def test_positions_and_games_pickle(rules):
    position = Position(THREE_A_SIDE + " 0,0 5", **rules)
    game = Game(position, ["g1-d1"], [("White", "Zoë")])
    assert {pickle.loads(pickle.dumps(position)), position} == {eval(repr(position))}
    assert pickle.loads(pickle.dumps(game)) == game == copy.deepcopy(game)


def test_symmetries_carry_moves_along():
    position = Position().play("a7").play("d6")
    images = [position.image(symmetry) for symmetry in range(16)]
    assert len(set(images)) == 16 and len({image.canonical() for image in images}) == 1
    for symmetry, image in enumerate(images):
        assert image.play(merels.move_image("g4", symmetry)) == position.play("g4").image(symmetry)


def test_jupyter_gets_a_diagram():
    assert Position(THREE_A_SIDE)._repr_svg_().count('r="17"') == 6
    assert Game(moves=["d6"])._repr_svg_().count('r="17"') == 1


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Position("WW/BB"), "position|ring"),
        (lambda: Position(variant="eleven"), "eleven"),
        (lambda: Position(draw_after=0), "1 to 1000"),
        (lambda: Position().play("h9"), "h9"),
        (lambda: Position().play("d6").play("d6"), "`d6` is illegal"),
        (lambda: Position().image(-1), "0 to 15"),
        (lambda: Position().men("red"), "red"),
        (lambda: merels.read_games("1. d6 d6"), "ply 2"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_misspelt_rule_is_not_ignored():
    with pytest.raises(TypeError, match="flyng"):
        Position(flyng=False)
    with pytest.raises(TypeError, match="True or False"):
        Position(flying="no")


def test_a_game_knows_repetition_and_takes_moves_back():
    game = Game(Position(THREE_A_SIDE), ["g1-d1", "a7-d7"])
    with pytest.raises(ValueError, match="illegal"):
        game.play("d1-g1")
    for move in ["d1-d3", "d7-a7", "d3-d1", "a7-d7", "d1-d3", "d7-a7", "d3-d1"]:
        game.play(move)
    assert (game.over, game.winner, game.legal_moves()) == ("repetition", None, [])
    assert (game.undo(), game.over, len(game.positions)) == ("d3-d1", None, 9)
    with pytest.raises(IndexError):
        Game().undo()


def test_games_are_read_from_text_and_files_with_their_rules(tmp_path):
    game = Game(Position(variant="twelve", flying=False), ["a7", "d6", "b6", "d5", "c5xd6"])
    file = tmp_path / "game.pgn"
    file.write_text(game.pgn(), encoding="utf-16")
    for source in [file, str(file), file.read_bytes(), game.pgn()]:
        assert [read.positions for read in merels.read_games(source)] == [game.positions]
    assert merels.read_games(file, flying=True)[0].position.rules["flying"]
    with pytest.raises(FileNotFoundError):
        merels.read_games(tmp_path / "none.pgn")


def test_what_a_reader_passes_over_is_a_warning():
    with pytest.warns(UserWarning, match="Club evening"):
        assert merels.read_games("Club evening\n1. d6 f4")[0].moves == ["d6", "f4"]
