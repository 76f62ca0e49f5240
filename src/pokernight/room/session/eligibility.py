"""Who may take a seat or buy chips, and why not."""

from pokernight.room.session.session import Night
from pokernight.room.session.state import Person
from pokernight.table import Tournament

_LAST_HAND = "the host has called the last hand"


def why_no_seat(night: Night, person: Person | None) -> str:
    """Why this person, or a newcomer, can't be given a seat; nothing if they can."""
    if night.state.over:
        return "the night is over"
    if person and person.barred:
        return "the host has taken you off this table"
    if person and night.player(person):
        return "you already have a seat"
    if night.plan.tournament and person and person.name in night.table.ledger:
        if not (night.plan.tournament.rebuys and are_open(night)):
            return "you are out of this tournament"
    elif not are_open(night) and not bots_to_replace(night):
        return "it is too late to enter this tournament"
    return _LAST_HAND * night.state.ending


def why_no_bot(night: Night) -> str:
    if not are_open(night):
        return "it is too late to enter this tournament"
    if night.last_to_rebuy():
        return "the tournament is waiting for a rebuy, and ends without one"
    return _LAST_HAND * night.state.ending


def why_no_chips(night: Night, person: Person) -> str:
    player, tournament = night.player(person), night.plan.tournament
    if night.state.over:
        return "the night is over"
    if player is None or person.leaving:
        return "you are leaving the table" if player else "you have no seat"
    if tournament and not (tournament.rebuys and (are_open(night) or night.is_deciding(person))):
        return "rebuys are over" if tournament.rebuys else "this tournament has no rebuys"
    if player.stack >= (1 if tournament else night.plan.stack):
        return "you still have chips" if tournament else "you already have a full stack"
    return _LAST_HAND * night.state.ending


def chips_for_sale(night: Night, person: Person) -> int:
    """What would bring this person back to a starting stack, if they may buy that."""
    player = night.player(person)
    return night.plan.stack - player.stack if player and not why_no_chips(night, person) else 0


def are_open(night: Night) -> bool:
    table, tournament = night.table, night.plan.tournament
    if not (tournament and isinstance(table, Tournament) and table.dealt_in):
        return True
    return table.level <= tournament.late_levels


def bots_to_replace(night: Night) -> list[int]:
    """A tournament's bot hands over its entry, so that the chips in play stay the same."""
    if not night.plan.tournament:
        return []
    return [s for s, person in night.seated().items() if person.bot and s in night.table.playing]


def is_unplayed(night: Night, person: Person) -> bool:
    """Whether they came into a tournament under way, and have yet to finish a hand for it."""
    player = night.player(person)
    return player is not None and (player.unplayed or person.took_over is not None)


def has_chips_to_forfeit(night: Night, person: Person) -> bool:
    player = night.player(person)
    if not (night.plan.tournament and night.table.dealt_in and player and player.stack):
        return False
    return not is_unplayed(night, person) or night.seat_in_hand(person) is not None
