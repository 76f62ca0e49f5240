"""Taking and leaving seats, and buying chips.

Asking only records a wish. `grant_wishes` carries it out as soon as it disturbs no hand.
"""

from pokernight.errors import PokerError
from pokernight.room.night import claims, coaching
from pokernight.room.night.night import Night
from pokernight.room.night.people import arrive, spare_bot
from pokernight.room.night.state import Person, Plan, State
from pokernight.table import CashGame, Player, Tournament, saving
from pokernight.words import money


def open_night(plan: Plan, browser: str, name: str) -> Night:
    """A new table, with its host and bots seated. One that is full of bots starts at once."""
    state = State(host=browser, table=saving.save(plan.empty_table()), clock=plan.clock)
    night = Night(plan, state)
    host = arrive(night, browser, name)
    state.coach_allowed, host.coached = plan.coach_allowed, plan.coached
    night.table.sit(host.name, plan.stack)
    _seat_bots(night)
    state.started = plan.bots == plan.seats - 1
    return night


def open_again(old: Night, browser: str, online: set[int]) -> Night:
    """A table like `old`, at which everyone keeps their name, and those still there a seat."""
    plan, table = old.plan, saving.save(old.plan.empty_table())
    night = Night(
        plan, State(host=browser, table=table, clock=old.state.clock, speed=old.state.speed)
    )
    night.state.coach_allowed = old.state.coach_allowed
    people = [person for person in old.state.people if person.browser]
    for before in people:
        person = arrive(night, before.browser, before.name)
        person.barred, person.coached = before.barred, before.coached
        here = before.id in online or before.browser == browser
        person.wants_seat = here and not before.barred and before.name in old.table.ledger
    grant_wishes(night)
    _seat_bots(night)
    night.state.started = len(people) == 1 and not night.table.over
    return night


def _seat_bots(night: Night) -> None:
    for _ in range(min(night.plan.bots, night.plan.seats - len(night.table.players))):
        night.table.sit(spare_bot(night).name, night.plan.stack)


def why_no_seat(night: Night, person: Person | None) -> str:
    """Why this person, or a newcomer, can't be given a seat; nothing if they can."""
    if night.state.over:
        return "the night is over"
    if person and person.barred:
        return "the host has taken you off this table"
    if person and night.player(person):
        return "you already have a seat"
    if night.plan.tournament and person and person.name in night.table.ledger:
        if not (night.plan.tournament.rebuys and _entries_open(night)):
            return "you are out of this tournament"
    elif not _entries_open(night) and not _bots_to_replace(night):
        return "it is too late to enter this tournament"
    return ""


def why_no_chips(night: Night, person: Person) -> str:
    player, tournament = night.player(person), night.plan.tournament
    if player is None or night.state.over:
        return "you have no seat in play"
    if tournament and not (tournament.rebuys and _entries_open(night)):
        return "rebuys are over" if tournament.rebuys else "this tournament has no rebuys"
    if player.stack >= (1 if tournament else night.plan.stack):
        return "you still have chips" if tournament else "you already have a full stack"
    return ""


def add_bot(night: Night) -> None:
    if not _entries_open(night):
        raise PokerError("it is too late to enter this tournament")
    bot = spare_bot(night)
    night.table.sit(bot.name, night.plan.stack)
    night.tell_of(bot, "sit", "down.")


def stand_up(night: Night, person: Person) -> None:
    """Leave as soon as may be, checking or folding until then."""
    person.wants_seat = False
    person.leaving = night.player(person) is not None


def set_away(night: Night, person: Person, away: bool, why: str = "") -> None:
    person.wants_rest = False
    if person.away != away:
        person.away = away
        night.tell_of(person, "sit", f"out{why}." if away else "back in.")


def end_night(night: Night, now: bool) -> None:
    """End the night after the hand in play or, calling that off, at once."""
    if night.in_play and now:
        night.call_off()
    elif night.in_play and not night.state.ending:
        night.announce("The host has called the last hand.")
    night.state.ending = True
    grant_wishes(night)


def grant_wishes(night: Night) -> None:
    """To be called after every change."""
    state, table = night.state, night.table
    if state.over:
        return
    closing = state.ending and not night.in_play
    # The shortest stack first, so that of those who leave together the larger finishes higher.
    for seat, person in sorted(night.seated().items(), key=lambda s: table.players[s[0]].stack):
        person.wants_chips &= not closing
        if (closing or night.seat_in_hand(person) is None) and not _won(night):
            _tend(night, person, seat, table.players[seat])
    claims.move_seats(night)
    for person in state.people:
        if person.wants_seat and not (closing or _won(night)):
            _find_seat(night, person)
    coaching.enforce(night)
    if isinstance(table, CashGame):
        for seat, person in night.seated().items():
            table.sit_out(seat, person.away)
    if state.calling and state.calling != night.next_players():
        state.calling = ()  # the dealer, or the deck, may have changed
    if state.skipping == "to the end" and night.people_with_chips():
        state.skipping = ""
    if _won(night):
        night.tell_of(night.seated()[table.playing[0]], "win", "the tournament!")
    elif closing:
        night.announce("The host has ended the night.")
    if closing or _won(night):
        night.close()


def _tend(night: Night, person: Person, seat: int, player: Player) -> None:
    table, tournament = night.table, night.plan.tournament
    if person.correction and (player.stack or not tournament):
        old, new = player.stack, max(1, player.stack + person.correction)
        table.correct(seat, new - old)
        change = f"stack from {money(old)} to {money(new)}."
        night.announce(
            f"The host corrects {person.name}'s {change}",
            person,
            f"The host corrects your {change}",
        )
    broke_bot = person.bot and not (tournament or player.stack or night.state.ending)
    if person.leaving:
        _leave(night, person, seat)
    elif (person.wants_chips or broke_bot) and not why_no_chips(night, person):
        chips = night.plan.stack - player.stack
        table.buy(seat, chips)
        night.tell_of(person, "buy", f"{money(chips)} more in chips.")
    if person.wants_rest:
        set_away(night, person, True)
    person.correction, person.wants_chips = 0, False


def _leave(night: Night, person: Person, seat: int) -> None:
    chips = night.table.leave(seat).stack
    person.leaving = person.away = person.wants_rest = False
    taking = f" with {money(chips)}" if night.table.hands_played and chips else ""
    night.tell_of(person, "leave", f"the table{taking}.")


def _find_seat(night: Night, person: Person) -> None:
    table = night.table
    if why := why_no_seat(night, person):
        person.wants_seat = False
        night.announce(f"{person.name} can't be seated.", person, f"No seat: {why}.")
        return
    if _entries_open(night) and _free_a_seat(night):
        table.sit(person.name, night.plan.stack)
        night.tell_of(person, "sit", "down.")
    elif night.hand is None and (bots := _bots_to_replace(night)) and _is_new(night, person):
        seat = min(bots, key=lambda seat: abs(table.players[seat].stack - night.plan.stack))
        bot = table.players[seat].name
        table.rename(bot, person.name)
        night.tell_of(person, "take", f"over {bot}'s seat and chips.")
    else:
        return
    person.wants_seat = False


def _free_a_seat(night: Night) -> bool:
    """Whether there is an empty seat, once a player who is out or a cash game's bot has gone."""
    table = night.table
    if len(table.players) < table.seats:
        return True
    for seat, person in sorted(night.seated().items(), key=lambda s: (not s[1].bot, -s[0])):
        spare = not table.players[seat].stack if night.plan.tournament else person.bot
        if spare and night.seat_in_hand(person) is None:
            _leave(night, person, seat)
            return True
    return False


def _bots_to_replace(night: Night) -> list[int]:
    """A tournament's bot hands over its entry, so that the chips in play stay the same."""
    if not night.plan.tournament:
        return []
    return [s for s, person in night.seated().items() if person.bot and s in night.table.playing]


def _is_new(night: Night, person: Person) -> bool:
    return person.name not in night.table.ledger


def _entries_open(night: Night) -> bool:
    table, tournament = night.table, night.plan.tournament
    if not (tournament and isinstance(table, Tournament) and table.dealt_in):
        return True
    return table.level <= tournament.late_levels


def _won(night: Night) -> bool:
    return isinstance(night.table, Tournament) and night.table.winner is not None
