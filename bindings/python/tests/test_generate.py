import signal
import subprocess
import sys

import merels
import pytest

COMMAND = [sys.executable, "-m", "merels"]


@pytest.fixture(autouse=True)
def as_in_a_terminal():
    """A shell's background jobs ignore Ctrl-C, and so would their children."""
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, usual)


def test_progress_rises_to_one_and_a_second_run_has_nothing_to_do(tmp_path):
    shares = []
    rules = {"variant": "twelve", "flying": False}
    assert (
        merels.generate(tmp_path, men=4, endgames_only=True, progress=shares.append, **rules) == 4
    )
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1)
    assert len(merels.Oracle(tmp_path, **rules).stats()) == 4
    assert merels.generate(tmp_path, men=4, endgames_only=True, **rules) == 0


def test_ctrl_c_stops_a_run_and_frees_the_folder(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        merels.generate(tmp_path, men=7, progress=lambda _: signal.raise_signal(signal.SIGINT))
    assert "7-7-0-0" not in merels.Oracle(tmp_path).stats()
    merels.generate(tmp_path, men=3, threads=1)
    assert "3-3-0-0" in merels.Oracle(tmp_path).stats()


def test_bad_scopes_are_refused(tmp_path):
    with pytest.raises(ValueError, match="3 to 9"):
        merels.generate(tmp_path, men=10)
    with pytest.raises(ValueError, match="threads"):
        merels.generate(tmp_path, threads=0)


def test_the_command_keeps_its_exit_statuses():
    def run(*arguments):
        return subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, check=False)

    assert "White wins in 12 moves" in run("query", "B.WWW.B./.....B../........ w").stdout
    assert run("--version").stdout == f"merels {merels.__version__}\n"
    assert [run("query", text).returncode for text in ["W/B", "start"]] == [2, 3]


@pytest.mark.skipif(sys.platform == "win32", reason="it takes a signal")
def test_ctrl_c_ends_the_command():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "uci"], **pipes) as engine:
        engine.stdin.write(b"isready\n")
        engine.stdin.flush()
        assert engine.stdout.readline() == b"readyok\n"
        engine.send_signal(signal.SIGINT)
        assert engine.wait(60) == -signal.SIGINT
