"""How often `expert` favours the kind of action that Pluribus took, facing the same decisions.

Give it a folder of Pluribus's hands as .phhs files, from uoftcprg/phh-dataset.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pokernight as pn
from pokernight.bots import HouseBot
from pokernight.engine import events
from pokernight.history import replay_file

KINDS = ("fold", "check or call", "bet or raise")


def kind_of(action: pn.Action) -> str:
    return KINDS[2 if isinstance(action, pn.Raise) else 0 if isinstance(action, pn.Fold) else 1]


def actions_in(hand: pn.Hand) -> Iterator[tuple[int, pn.Action]]:
    for event in hand.events():
        if isinstance(event, events.Raised):
            yield event.seat, pn.Raise(event.to)
        elif isinstance(event, (events.Folded, events.Checked, events.Called)):
            yield event.seat, pn.Fold() if isinstance(event, events.Folded) else pn.Call()


def sitting(file: Path) -> Iterator[tuple[pn.View, str, Counter[str]]]:
    """Each of Pluribus's decisions, what it did, and how often we would do each kind of thing."""
    bot = HouseBot(0, level="expert")
    for record in replay_file(file):
        if record.hand is None or "Pluribus" not in record.players:
            continue
        played, seat = record.hand, record.players.index("Pluribus")
        cards = played.deck[: 2 * len(record.players) + len(played.board)]
        posts = [
            pn.Post(e.seat, e.kind, e.amount)
            for e in played.events()
            if isinstance(e, events.Posted)
        ]
        hand = pn.Hand(
            played.game,
            played.starting_stacks,
            played.stakes,
            deck=cards,
            posts=posts,
            names=record.players,
        )
        for actor, action in actions_in(played):
            if actor == seat:
                view, kinds = hand.view(seat), Counter[str]()
                for ours, often in bot.policy(view).items():
                    kinds[kind_of(ours)] += often
                yield view, kind_of(action), kinds
            hand.act(actor, action)
        bot.hand_over(hand.view(seat))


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
