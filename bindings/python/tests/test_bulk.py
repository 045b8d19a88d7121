import multiprocessing
import subprocess
import sys
import threading

import merels
import numpy as np
import pytest

SIGN = {"win": 1, "draw": 0, "loss": -1}


@pytest.fixture(scope="module")
def data(oracle):
    return oracle.sample(270, balanced=True, distinct=True, best_moves=True, seed=4)


def test_bulk_answers_are_the_single_ones(oracle, data):
    counters = np.resize([0, 1, 97, 100], len(data))
    arrays = data.boards, data.hands, counters
    values, moves = oracle.values(*arrays), oracle.move_values(*arrays)
    assert values.dtype == np.int8 and set(values) == {-1, 0, 1}
    for row, position in enumerate(merels.from_arrays(*arrays)):
        verdict = oracle.verdict(position)
        assert values[row] == SIGN[verdict.value]
        assert moves[row] == {m.move: SIGN[m.value] for m in oracle.moves(position)}


def test_bulk_distances_are_the_single_ones_and_need_their_tables(oracle, data):
    boards = data.boards[data.hands.sum(axis=1) == 0]
    counters = np.resize([0, 1, 97, 100], len(boards))
    dtms, exact = oracle.dtms(boards, None, counters)
    verdicts = [oracle.verdict(p) for p in merels.from_arrays(boards, None, counters)]
    assert dtms.tolist() == [-1 if verdict.dtm is None else verdict.dtm for verdict in verdicts]
    assert exact.tolist() == [bool(verdict.dtm_exact) for verdict in verdicts]
    with pytest.raises(merels.MissingTables, match="--to-end"):
        oracle.dtms(data.boards, data.hands)


def test_the_columns_are_in_the_native_order_and_seen_by_the_mover():
    position = merels.Position("WB....../......../.......W b 7,8")
    boards, hands, _ = merels.to_arrays([position])
    assert boards.tolist() == [[-1, 1] + [0] * 21 + [-1]] and hands.tolist() == [[8, 7]]
    assert merels.POINTS[:3] + merels.POINTS[-1:] == ("a7", "d7", "g7", "c4")
    for symmetry, columns in enumerate(merels.SYMMETRIES):
        assert merels.from_arrays(boards[:, columns], hands) == [position.image(symmetry)]


def test_moves_have_the_documented_numbers():
    assert [merels.move_number(move) for move in ["d7", "a7-d7", "a7-d7xg7"]] == [1, 25, 1825]
    for number in [0, 23, 598, 601, 14_000]:
        assert merels.move_number(merels.move_name(number)) == number
    with pytest.raises(ValueError, match="0 to 14999"):
        merels.move_name(15_000)


def test_dense_values_take_the_best_capture(oracle, data):
    moves = oracle.move_values(data.boards, data.hands)
    dense = moves.dense()
    assert (dense.max(axis=1) == data.values)[np.diff(moves.starts) > 0].all()
    for row in range(len(data)):
        steps = {merels.move_number(move.split("x")[0]) for move in moves[row]}
        assert set(np.flatnonzero(dense[row] > -2)) == steps


def test_any_array_of_whole_numbers_will_do(oracle, data):
    boards, hands = data.boards, data.hands
    for form in [np.float32, np.int64, np.asfortranarray, np.ndarray.tolist]:
        assert (oracle.values(form(boards), form(hands)) == data.values).all()
    assert (oracle.values(boards[::-2], hands[::-2]) == data.values[::-2]).all()
    moving = hands.sum(axis=1) == 0
    assert (oracle.values(boards[moving]) == data.values[moving]).all()
    assert oracle.values([]).shape == (0,) and len(oracle.move_values([])) == 0


@pytest.mark.parametrize(
    ("array", "cell", "words"),
    [
        ("boards", 257, "row 5000 of boards holds 257"),
        ("boards", 0.5, "row 5000 of boards holds 0.5"),
        ("boards", np.nan, "row 5000 of boards holds nan"),
        ("boards", 1, "row 5000, with White as the mover: .* 24 men"),
        ("hands", -1, "row 5000 of hands holds -1"),
        ("hands", 9, "row 5000, .* at most 9"),
    ],
)
def test_a_bad_row_is_named(oracle, data, array, cell, words):
    arrays = {"boards": data.boards, "hands": data.hands}
    arrays = {name: np.repeat(rows, 20, axis=0).astype(type(cell)) for name, rows in arrays.items()}
    arrays["hands"][5000] = 0
    arrays[array][5000] = cell
    with pytest.raises(ValueError, match=words):
        oracle.values(**arrays)


def test_wrong_shapes_are_named(oracle, data):
    with pytest.raises(ValueError, match=r"\(24,\)"):
        oracle.values(data.boards[0])
    with pytest.raises(ValueError, match=r"must have \(270, 2\)"):
        oracle.values(data.boards, data.hands[1:])


def test_a_sample_is_the_commands(tables, data):
    flags = ["270", "--balanced", "--distinct", "--best-moves", "--seed=4", f"--tables={tables}"]
    text = subprocess.check_output([sys.executable, "-m", "merels", "sample", *flags], text=True)
    rows = [line.split("\t") for line in text.splitlines()]
    assert [row[0] for row in rows] == [str(p) for p in merels.from_arrays(data.boards, data.hands)]
    assert [SIGN[row[1]] for row in rows] == data.values.tolist()
    assert [row[2] for row in rows] == ["-" if dtz < 0 else str(dtz) for dtz in data.dtz]
    assert [row[3] for row in rows] == [" ".join(best) or "-" for best in data.best]
    assert np.bincount(data.values + 1).tolist() == [90, 90, 90]


def test_a_samples_filter(oracle):
    wins = oracle.sample(50, sectors="3-3", value="win", dtz=range(5, 8))
    assert set(wins.dtz) == {5, 7} and len(wins) == 50
    assert len(oracle.sample(5, dtz=500)) == 0


def test_other_threads_run_during_a_bulk_call(oracle, data):
    arrays = np.repeat(data.boards, 10, axis=0), np.repeat(data.hands, 10, axis=0)
    state, has_begun = ["before"], threading.Event()

    def label():
        checked = merels._arrays.checked(*arrays, None)
        has_begun.set()
        merels._native.move_values(oracle._native, checked)
        state[0] = "after"

    # With this interval, a thread keeps the GIL unless it gives it up.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=label)
        thread.start()
        has_begun.wait()
        seen = state[0]
        thread.join()
    finally:
        sys.setswitchinterval(usual)
    assert (seen, state[0]) == ("before", "after")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_an_oracle_that_was_used_works_after_a_fork(oracle, data):
    def child():
        assert (oracle.values(data.boards, data.hands) == data.values).all()
        assert len(merels.Oracle(flying=False).sample(100, sectors="3-4")) == 100

    process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
    process.start()
    process.join(120)
    assert process.exitcode == 0
