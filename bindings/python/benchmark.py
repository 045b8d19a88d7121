"""Times the bulk calls. It needs a release build, and the whole game, with or without every ply."""

import argparse
import time
from collections.abc import Callable

import merels
import numpy as np
from numpy.typing import NDArray

Rows = tuple[NDArray[np.int8], NDArray[np.int8]]


def random_rows(boards_by_sector: dict[str, int], count: int) -> Rows:
    """Each board of these sectors is equally likely."""
    rng = np.random.default_rng(1)
    numbers = np.array([name.split("-") for name in boards_by_sector], np.int8)
    shares = np.array(list(boards_by_sector.values())) / sum(boards_by_sector.values())
    drawn = numbers[rng.choice(len(numbers), count, p=shares)]
    own, all_men = np.arange(24) < drawn[:, :1], np.arange(24) < drawn[:, :1] + drawn[:, 1:2]
    boards = 2 * own.astype(np.int8) - all_men.astype(np.int8)
    return rng.permuted(boards, axis=1), drawn[:, 2:]


def report(name: str, call: Callable[..., object], rows: Rows) -> None:
    started = time.perf_counter()
    call(*rows)
    rate = len(rows[0]) / (time.perf_counter() - started)
    print(f"{name}, {len(rows[0]):,} positions: {rate:,.0f} a second", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", help="the table folder")
    oracle = merels.Oracle(parser.parse_args().tables)
    game = {sector: sum(counts.values()) for sector, counts in oracle.stats().items()}
    if len(game) < 498:
        parser.error("run `merels generate` first")
    for file in oracle.tables.glob("flying-100*/*.table"):
        file.read_bytes()
    rows = random_rows({"8-7-0-0": 1}, 5_000_000)
    report("values, eight against seven", oracle.values, rows)
    report("every move, eight against seven", oracle.move_values, rows)
    count = 5_000_000 if (oracle.tables / "flying-100-every-ply").exists() else 200_000
    report("values, whole game", oracle.values, random_rows(game, count))
    report("every move, whole game", oracle.move_values, random_rows(game, count // 10))


if __name__ == "__main__":
    main()
