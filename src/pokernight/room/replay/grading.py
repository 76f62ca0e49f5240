"""The coach's verdict on one player's hand. It is slow, so it belongs on a thread."""

import time
from collections.abc import Iterable, Iterator

from pokernight.cards import by_rank
from pokernight.errors import PokerError
from pokernight.history import Record
from pokernight.history.verify import Decision
from pokernight.ranking.score import in_words
from pokernight.room import limits
from pokernight.room.replay.records import TableHands
from pokernight.room.session.state import StoredHand, decode
from pokernight.room.storage.hand_results import Slip, Verdict
from pokernight.room.storage.hands import Row


def judge_some(hands: TableHands, rows: Iterable[Row]) -> dict[int, Verdict]:
    """By number, as many as fit in a turn at the desk, and at least one."""
    verdicts, until = {}, time.monotonic() + limits.REVIEW_TURN_SECONDS
    for row in rows:
        verdicts[row.number] = _verdict(hands, row)
        if time.monotonic() >= until:
            break
    return verdicts


def _verdict(hands: TableHands, row: Row) -> Verdict:
    """The record is as its hero saw it, so the coach couldn't use a hidden card if it tried."""
    try:
        made = list(_own_decisions(hands.record(row), row))
        judged = made[-limits.REVIEW_DECISIONS :]
        slips = tuple(filter(None, (_slip(row.number, decision) for decision in judged)))
    except PokerError:  # as when the rules have been corrected since, or the row is damaged
        return Verdict(0, whole=False)
    return Verdict(len(judged), slips, whole=len(judged) == len(made))


def _own_decisions(record: Record, row: Row) -> Iterator[Decision]:
    """Not those that the room took for a player who was away, which events don't tell apart."""
    moves = (move for move in decode(row.record, StoredHand).moves if move.seat == record.hero)
    decisions = (decision for decision in record.decisions() if decision.seat == record.hero)
    # Showing one's cards is a move but no decision, and comes last.
    return (
        decision for decision, move in zip(decisions, moves, strict=False) if not move.by_default
    )


def _slip(number: int, decision: Decision) -> Slip | None:
    from pokernight.coach.cost import cost_of

    view = decision.view
    cost = cost_of(view, decision.action)
    if not cost.chips:
        return None
    return Slip(
        hand=number,
        at=decision.after,
        game=view.game.title,
        cards=by_rank(view.cards),
        board=view.board,
        wild=view.own_wild,
        holding=in_words(view.scores),
        pot=view.pot,
        chips=cost.chips,
        played=cost.played,
        instead=cost.instead,
        reason=cost.reason,
    )
