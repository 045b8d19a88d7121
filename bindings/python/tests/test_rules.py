"""A stated rule is never ignored, and Python answers as the terminal does."""

import itertools
import json
import os
import pickle
import random
import signal
import subprocess
import sys

import merels
import pytest

# A draw with flying, and a win without.
FLYING_SAVES = "W..W.B../B...W.WB/........ w"
CIRCLE = "W.W.W.../.B.B.B../........ w", ["a7-d7", "d6-b6", "d7-a7", "b6-d6"] * 2
SETTINGS = {
    "variant": ["nine", "twelve", "morabaraba", "lasker"],
    "flying": [True, False],
    "draw_after": [100, 5, None],
    "repetition": [True, False],
    "take_from_mills": [True, False],
    "return_ban": [True, False],
    "endgame_draw_after": [4, None],
    "fly_after_placing": [True, False],
}


def python(*args, text=""):
    command = [sys.executable, *args]
    return subprocess.run(
        command, input=text, capture_output=True, text=True, check=False, timeout=120
    )


def test_what_only_the_position_or_the_oracle_states_holds():
    sliding = merels.Position(FLYING_SAVES, flying=False)
    oracle = merels.Oracle(draw_after=50)
    assert oracle.value(merels.Position(FLYING_SAVES)) == "draw"
    verdict = oracle.verdict(sliding)
    assert (verdict.value, verdict.rules["flying"], verdict.rules["draw_after"]) == (
        "win",
        False,
        50,
    )
    assert merels.Oracle(flying=False).value(merels.Position(FLYING_SAVES)) == "win"
    assert {move.move for move in oracle.moves(sliding)} == set(sliding.legal_moves())
    assert merels.Player(oracle=oracle).choose(sliding).move in sliding.legal_moves()
    assert '[Flying "false"]' in oracle.openings(sliding, 1)
    assert oracle.review(f'[Flying "false"]\n{FLYING_SAVES}').rules["flying"] is False


@pytest.mark.parametrize("ask", ["value", "verdict", "moves", "best", "line", "traps", "openings"])
def test_two_that_disagree_name_the_rule(ask):
    with pytest.raises(ValueError, match="flying"):
        getattr(merels.Oracle(flying=True), ask)(merels.Position(FLYING_SAVES, flying=False))


@pytest.mark.parametrize("rules", [{"variant": "twelve"}, {"flying": False}, {"draw_after": 5}])
def test_arrays_take_positions_of_other_rules_only_if_those_are_given(rules):
    position = merels.Position(FLYING_SAVES, **rules)
    with pytest.raises(ValueError, match=next(iter(rules))):
        merels.to_arrays([position])
    assert merels.from_arrays(*merels.to_arrays([position], **rules), **rules) == [position]


@pytest.mark.filterwarnings("ignore:The record plays on")
def test_the_terminal_gives_the_same_answer_or_refusal_wherever_the_rules_are_stated():
    rng = random.Random(1)
    every = [dict(zip(SETTINGS, row, strict=True)) for row in itertools.product(*SETTINGS.values())]
    games = [(CIRCLE[0], CIRCLE[1][:7]), (CIRCLE[0], CIRCLE[1]), (CIRCLE[0], ["a7-c3"])]
    games.append(("B.WWW.B./.....B../........ w", []))
    chosen = rng.sample(every, 200 if "MERELS_THOROUGH" in os.environ else 12)
    cases = [(rules, *game) for rules in chosen for game in games]
    rows = [{"position": start, "moves": moves, "rules": rules} for rules, start, moves in cases]
    text = "\n".join(map(json.dumps, rows))
    lines = python("-m", "merels", "query", "--batch", "--json", text=text).stdout.splitlines()

    refusals = 0
    for (rules, start, moves), answer in zip(cases, map(json.loads, lines), strict=True):
        shared = {name: rules[name] for name in rules if rng.random() < 0.5}
        oracle = merels.Oracle(**shared)
        if "error" in answer:
            with pytest.raises(ValueError) as refusal:
                merels.read_games(f"{start} {' '.join(moves)}", **rules)
            assert str(refusal.value).endswith(answer["error"])
            refusals += 1
            continue
        [game] = merels.read_games(f"{start} {' '.join(moves)}", **rules)
        verdict = oracle.verdict(game)
        assert (verdict.value, verdict.dtz, verdict.rules) == (
            answer["value"],
            answer["dtz"],
            answer["rules"],
        )
        assert oracle.best(game) == answer["best"]
        assert [move.move for move in oracle.moves(game)] == [m["move"] for m in answer["moves"]]
    assert refusals > 0


def test_a_ban_goes_with_its_position_and_has_no_room_in_arrays():
    start = merels.Position("W..B...W/W..B.BWW/....B... w", variant="morabaraba-tournament")
    assert (start.rules["return_ban"], start.rules["endgame_draw_after"]) == (True, 10)
    banned = start.play("b2-a1xe3").play("g4-g1")
    assert str(banned).endswith(" ban:a1-b2") and pickle.loads(pickle.dumps(banned)) == banned
    with pytest.raises(ValueError, match="return ban"):
        banned.play("a1-b2xf4")
    with pytest.raises(ValueError, match="return_ban"):
        merels.Position(str(banned), variant="morabaraba")
    with pytest.raises(ValueError, match="under a ban"):
        merels.to_arrays([banned], **banned.rules)


def test_a_game_keeps_what_its_record_says():
    moves = "1. b4 {[%clk 0:04:58] usual} f4 $1\n2. d6 (2. d2 {also holds}) d2"
    [game] = merels.read_games(f'[Annotator "Coach"]\n{moves} *')
    game.play("b6")
    assert '[Annotator "Coach"]' in game.pgn() and f"{moves}\n3. b6 *" in game.pgn()


def test_a_record_may_play_on_past_a_repetition():
    with pytest.warns(UserWarning, match="plays on"):
        [game] = merels.read_games(f"{CIRCLE[0]} {' '.join(CIRCLE[1])} a7-a4")
    assert len(game.moves) == 9


@pytest.mark.parametrize("call", ["sample(10**8, played=True)", "puzzles(10**6, men=4)"])
def test_ctrl_c_stops_a_long_call(call, tables):
    script = (
        f"import merels, os, signal, threading\noracle = merels.Oracle({str(tables)!r})\n"
        # A shell's background jobs start with Ctrl-C ignored.
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"threading.Timer(0.3, os.kill, [os.getpid(), {int(signal.SIGINT)}]).start()\noracle.{call}"
    )
    run = python("-c", script)
    assert run.stderr.endswith("KeyboardInterrupt\n") and "panic" not in run.stderr


def test_free_threaded_python_is_refused():
    script = "import sysconfig\nsysconfig.get_config_vars()['Py_GIL_DISABLED'] = 1\nimport merels"
    run = python("-c", script)
    assert "does not support free-threaded Python" in run.stderr
