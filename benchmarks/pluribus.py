"""How often `expert` favours the kind of action that Pluribus took, facing the same decisions.

Give it a folder of Pluribus's hands as .phhs files, from uoftcprg/phh-dataset.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pokernight as pn
from pokernight import history
from pokernight.bots import HouseBot

KINDS = ("fold", "check or call", "bet or raise")


def kind_of(action: pn.Action) -> str:
    return KINDS[2 if isinstance(action, pn.Raise) else 0 if isinstance(action, pn.Fold) else 1]


def sitting(file: Path) -> Iterator[tuple[pn.View, str, Counter[str]]]:
    """Each of Pluribus's decisions, what it did, and how often we would do each kind of thing."""
    bot = HouseBot(0, level="expert")
    for record in history.read(file):
        if "Pluribus" not in record.names:
            continue
        seat = record.names.index("Pluribus")
        for decision in record.decisions():
            if decision.seat == seat:
                kinds = Counter[str]()
                for ours, often in bot.policy(decision.view).items():
                    kinds[kind_of(ours)] += often
                yield decision.view, kind_of(decision.action), kinds
        bot.hand_over(record.replay().view(seat))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--files", default="::", help="a slice of the sorted files, such as 1::2")
    given = parser.parse_args()
    part = slice(*(int(bound) if bound else None for bound in given.files.split(":")))
    pairs = {"before": Counter[tuple[str, str]](), "after": Counter[tuple[str, str]]()}
    unbet, bets = 0, Counter[str]()
    for file in sorted(given.folder.glob("*.phhs"))[part]:
        for view, theirs, ours in sitting(file):
            favoured = ours.most_common(1)[0][0]
            pairs["after" if view.board else "before"][theirs, favoured] += 1
            if view.board and not view.legal.to_call:
                unbet += 1
                bets.update({"plays": ours[KINDS[2]], "favours": favoured == KINDS[2]})
                bets["Pluribus"] += theirs == KINDS[2]
    for when, counts in pairs.items():
        totals = {kind: sum(counts[kind, other] for other in KINDS) for kind in KINDS}
        recalls = {kind: counts[kind, kind] / totals[kind] for kind in KINDS}
        each = ", ".join(f"{kind} {recalls[kind]:.1%} of {totals[kind]:,}" for kind in KINDS)
        print(f"Mean recall {when} the flop: {sum(recalls.values()) / 3:.1%} ({each})")
    rates = ", ".join(f"{name} {count / unbet:.1%}" for name, count in bets.items())
    print(f"Bets after the flop when nobody has, of {unbet:,}: {rates}")


if __name__ == "__main__":
    main()
