"""The manual's examples, on the tables of a few men, and the promises of the stubs."""

import doctest
import inspect
import re
import runpy
import subprocess
import sys
from pathlib import Path

import merels
import numpy as np
import pytest

MANUAL = Path(__file__).parents[3] / "docs/python.md"
LABELLING, OPENSPIEL = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs an example as a script, and returns its variables."""

    def run(example):
        Path("example.py").write_text(example, "utf-8")
        return runpy.run_path("example.py")

    monkeypatch.chdir(tmp_path)
    return run


def test_labelling_a_data_set(run, tables, monkeypatch, capsys):
    monkeypatch.setenv("MERELS_TABLES", str(tables))
    run(LABELLING)
    saved = np.load("morris.npz")
    assert capsys.readouterr().out == f"{np.bincount(saved['values'] + 1)}\n"
    assert saved["steps"].shape == (6000, 600) and np.bincount(saved["values"] + 1).min() > 1900
    rows, steps, men = saved["captures"].T
    assert len(rows) > 0 and saved["steps"][rows, steps].all()
    assert (saved["boards"][rows, men] == -1).all()


def test_measuring_an_agent_in_openspiel(run, capsys):
    merels.generate(men=6, endgames_only=True, draw_after=None)
    names = run(OPENSPIEL)
    assert 0 < names["mistakes"] < names["judged"] / 2
    assert capsys.readouterr().out == f"{names['mistakes']} mistakes in {names['judged']} moves\n"


def test_the_packages_own_example():
    assert doctest.testmod(merels) == (0, 3)


def test_the_stub_fits_the_module(tmp_path):
    (tmp_path / "unlisted").write_text("merels._native.__all__")
    command = [sys.executable, "-m", "mypy.stubtest", "--allowlist=unlisted", "merels._native"]
    subprocess.run(command, cwd=tmp_path, check=True)


def test_all_that_is_public_has_a_docstring():
    public = [getattr(merels, name) for name in merels.__all__]
    owners = [merels.Position, merels.Game, merels.Oracle, merels.Player, merels.MoveValues]
    members = [vars(owner)[name] for owner in owners for name in vars(owner) if name[0] != "_"]
    assert [item for item in public + members if not inspect.getdoc(item)] == []
