"""A solution on the disk: a NumPy archive of what makes its tree, and its average strategy."""

import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import msgspec
import numpy as np
from msgspec import Struct

from pokernight.cards import Card
from pokernight.errors import PokerError, at
from pokernight.files import drafting, opened, writing_to
from pokernight.games.loader import from_data
from pokernight.machine import cores
from pokernight.odds.masks import mask_of_numbers
from pokernight.rules.writer import game_data
from pokernight.solver.betting_tree import BetMenu, sizes_of
from pokernight.solver.cfr import Effort, Solver
from pokernight.solver.game_tree import GameTree, Lock, TreeConfig, deck_at
from pokernight.solver.holdings import Holdings
from pokernight.solver.spot import Spot
from pokernight.solver.streets import streets_of

VERSION = 1


class _Header(Struct):
    spot: Spot
    menu: tuple[list[list[Any]], list[list[Any]]]
    samples: int
    runouts: int | None
    seed: int
    exact: tuple[bool, bool]
    locks: list[tuple[str, ...]]
    checksum: int
    target: float
    iterations: int
    exploitability: float
    value: float


def write(path: Path, solver: Solver, value: float) -> None:
    config = solver.tree.config
    header = _Header(
        config.spot,
        ([*map(list, config.menu.bets)], [*map(list, config.menu.raises)]),
        config.samples,
        config.runouts,
        config.seed,
        (config.ranges[0].exact, config.ranges[1].exact),
        [lock.path for lock in config.locks],
        _checksum(solver.tree),
        solver.effort.target,
        solver.iterations,
        solver.exploitability,
        value,
    )
    data = msgspec.to_builtins(header, enc_hook=str) | {"version": VERSION}
    data["spot"]["game"] = [config.spot.game.name, game_data(config.spot.game)]
    arrays: dict[str, Any] = {"header": np.frombuffer(msgspec.json.encode(data), np.uint8)}
    for player, holdings in enumerate(config.ranges):
        arrays |= {f"masks{player}": holdings.masks, f"weights{player}": holdings.weights}
    arrays |= {f"lock{at}": lock.frequencies for at, lock in enumerate(config.locks)}
    arrays |= _averages(solver)
    with drafting(path) as draft, writing_to(path), draft.open("wb") as file:
        np.savez(file, **arrays)


def read(path: Path) -> tuple[Solver, float]:
    with at(str(path)), opened(path) as file:
        try:
            return _read(np.load(file, allow_pickle=False))
        except PokerError:
            raise
        except (BadZipFile, EOFError, LookupError, OSError, TypeError, ValueError, zlib.error):
            raise PokerError("this is not a saved solution, or it is damaged") from None


def _read(arrays: Any) -> tuple[Solver, float]:
    data = msgspec.json.decode(arrays["header"].tobytes())
    if data["version"] > VERSION:
        raise PokerError("a later release of pokernight saved this solution: upgrade to open it")
    data["spot"]["game"] = from_data(*data["spot"]["game"])
    header = msgspec.convert(data, _Header, dec_hook=lambda _, text: Card(text))
    first, second = (_holdings(header, arrays, player) for player in (0, 1))
    config = TreeConfig(
        header.spot,
        (first, second),
        BetMenu(*(sizes_of(sizes, "sizes") for sizes in header.menu)),
        header.samples,
        header.runouts,
        header.seed,
        tuple(Lock(path, arrays[f"lock{at}"]) for at, path in enumerate(header.locks)),
    )
    tree = GameTree(config)
    if _checksum(tree) != header.checksum:
        raise PokerError("this release would build another tree for the spot: solve it again")
    solver = Solver(tree, Effort(header.target, threads=cores()))
    solver.iterations, solver.exploitability = header.iterations, header.exploitability
    for name, table in _averages(solver).items():
        table[:] = arrays[name].reshape(table.shape)
    return solver, header.value


def _holdings(header: _Header, arrays: Any, player: int) -> Holdings:
    """The kernels trust these, so a damaged one must not get to them."""
    masks, weights = arrays[f"masks{player}"].astype(np.uint64), arrays[f"weights{player}"]
    size = header.spot.hidden[player] + streets_of(header.spot).dealt
    outside = ~np.uint64(mask_of_numbers(deck_at(header.spot)))
    sound = masks.shape == weights.shape == (len(masks),) and (masks[1:] > masks[:-1]).all()
    if not (sound and (np.bitwise_count(masks) == size).all()) or (masks & outside).any():
        raise ValueError
    return Holdings(masks, weights, header.exact[player])


def _averages(solver: Solver) -> dict[str, Any]:
    return {
        f"average{street}.{player}": tables.average
        for street, both in enumerate(solver.learnt.tables)
        for player, tables in enumerate(both)
    }


def _checksum(tree: GameTree) -> int:
    """Of all that gives the numbers in the tables their meaning."""
    total = 0
    for street in tree.streets:
        masks = (holdings.masks for holdings in street.holdings)
        for array in (street.betting.nodes, street.dealt, street.flips, *masks):
            total = zlib.crc32(np.asarray(array).tobytes(), total)
    return total
