import merels
import pytest


@pytest.fixture(autouse=True)
def no_default_tables(monkeypatch, tmp_path):
    monkeypatch.setenv("MERELS_TABLES", str(tmp_path / "none"))


@pytest.fixture(scope="session")
def tables(tmp_path_factory):
    """Five men a side, with the distances to the end for the moving phase."""
    folder = tmp_path_factory.mktemp("tables")
    merels.generate(folder, men=5)
    merels.generate(folder, men=5, endgames_only=True, to_end=True)
    return folder


@pytest.fixture(scope="session")
def oracle(tables):
    return merels.Oracle(tables)
