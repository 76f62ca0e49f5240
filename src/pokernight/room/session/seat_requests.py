"""Requests to sit, leave, buy chips or correct a stack, which wait until they disturb no hand.

Each is checked again when its time comes. It gets no more than was asked for, and if it can't be
granted the table is told that it has lapsed.
"""

from pokernight.room.session import coaching, eligibility, seat_transfer
from pokernight.room.session.session import Night
from pokernight.room.session.state import Person, State, decode, encode
from pokernight.table import CashGame, Player, Table, Tournament
from pokernight.words import money, signed


def ask_for_seat(night: Night, person: Person) -> None:
    if not person.wants_seat:
        person.wants_seat = True
        person.queued = 1 + max(other.queued for other in night.state.people)


def queue(night: Night) -> list[Person]:
    """Those who are waiting for a seat, in the order in which they asked."""
    return sorted((p for p in night.state.people if p.wants_seat), key=lambda p: p.queued)


def would_take_over(night: Night, person: Person) -> bool:
    """Whether the seat to be had is a bot's, with whatever chips it has left."""
    fresh = eligibility.are_open(night) and _spare_seat(night) is not None
    return (
        not fresh
        and person.name not in night.table.ledger
        and bool(eligibility.bots_to_replace(night))
    )


def set_away(night: Night, person: Person, away: bool, why: str = "") -> None:
    person.wants_rest = False
    if person.away != away:
        person.away = away
        night.tell_of(person, "sit", f"out{why}." if away else "back in.")


def tell_of_correction(night: Night, person: Person, before: str, after: str) -> None:
    """`The host corrects Ada's stack by $5.`, in which Ada reads `your stack`."""
    theirs, ours = (f"{before} {whose} stack {after}" for whose in ("your", f"{person.name}'s"))
    night.announce(ours, person, theirs)


def grant(night: Night) -> None:
    """To be called after every change."""
    if not night.state.over:
        _grant_what_can_be(night)
    if night.state.over:
        seat_transfer.close(night)
        for person in night.state.people:
            _lapse_all(night, person, "the night is over")


def table_if_ended_now(night: Night) -> Table:
    """A copy, without the entries that would be given back."""
    copy = Night(night.plan, decode(encode(night.save()), State))
    copy.table.call_off()
    copy.clear()
    _give_back_entries(copy)
    return copy.table


def _grant_what_can_be(night: Night) -> None:
    state, table = night.state, night.table
    closing = state.ending and not night.in_play
    # The shortest stack first, so that of those who leave together the larger finishes higher.
    for seat, person in sorted(night.seated().items(), key=lambda s: table.players[s[0]].stack):
        if (closing or night.seat_in_hand(person) is None) and not _won(night):
            _tend(night, person, seat, table.players[seat])
    seat_transfer.move_seats(night)
    won = _won(night)
    if state.ending or won:
        _give_back_entries(night)
    elif not night.last_to_rebuy():
        for person in queue(night):
            _find_seat(night, person)
    coaching.enforce(night)
    if isinstance(table, CashGame):
        for seat, person in night.seated().items():
            table.sit_out(seat, person.away)
    if state.calling and (state.calling != night.next_players() or night.holdup()):
        state.calling = ()  # the dealer or the deck may have changed, or everyone may have gone
    if state.skipping == "to the end" and night.people_with_chips():
        state.skipping = ""
    if won:
        winner = next(person for person in state.people if person.name == table.accounts[0].name)
        night.tell_of(winner, "win", "the tournament!")
    elif closing:
        night.announce("The host has ended the night.")
    if closing or won:
        night.close()


def _tend(night: Night, person: Person, seat: int, player: Player) -> None:
    if person.correction:
        _correct(night, person, seat, player)
    if person.leaving:
        leave(night, person, seat)
        return
    if person.bot and not (night.plan.tournament or player.stack or night.state.ending):
        person.wants_chips = night.plan.stack
    if person.wants_chips and not night.state.ending:  # which the host may yet take back
        _buy(night, person, seat)
    if person.wants_rest:
        set_away(night, person, True)


def _correct(night: Night, person: Person, seat: int, player: Player) -> None:
    old, new = player.stack, player.stack + person.correction
    if not old and night.plan.tournament:
        _lapse_correction(night, person, "that player is out of the tournament")
    elif new < 1:
        _lapse_correction(night, person, f"the stack is now only {money(old)}")
    else:
        night.table.correct(seat, person.correction)
        person.correction = 0
        tell_of_correction(
            night, person, "The host corrects", f"from {money(old)} to {money(new)}."
        )


def _buy(night: Night, person: Person, seat: int) -> None:
    if why := eligibility.why_no_chips(night, person):
        _lapse_chips(night, person, why)
        return
    chips = min(person.wants_chips, eligibility.chips_for_sale(night, person))
    for player in night.table.players.values():
        if player.stack:
            player.place = None  # someone who had every chip has not won after all
    night.table.buy(seat, chips)
    person.wants_chips = 0
    night.tell_of(person, "buy", f"{money(chips)} more in chips.")


def leave(night: Night, person: Person, seat: int, why: str = "") -> None:
    _lapse_all(night, person, "the seat is given up")
    if eligibility.is_unplayed(night, person):
        _give_back_entry(night, person, seat)
    forfeited = (
        night.table.players[seat].stack if eligibility.has_chips_to_forfeit(night, person) else 0
    )
    chips = night.table.leave(seat).stack if night.player(person) else 0
    person.wants_to_leave = person.being_removed = person.away = False
    if forfeited:
        why = f", giving up {money(forfeited)} in chips"
    elif night.table.hands_played and chips:
        why = f" with {money(chips)}{why}"
    night.tell_of(person, "leave", f"the table{why}.")


def _give_back_entries(night: Night) -> None:
    """Nobody pays or wins without playing. Their requests wait, in case the night goes on."""
    for seat in list(night.table.players):
        # Twice where a person took over from a bot that had not played either.
        while (person := night.seated().get(seat)) and eligibility.is_unplayed(night, person):
            if night.in_play and night.seat_in_hand(person) is not None:
                break
            _give_back_entry(night, person, seat)
            if night.player(person):
                person.wants_chips = night.plan.stack
            elif not person.bot:
                ask_for_seat(night, person)


def _give_back_entry(night: Night, person: Person, seat: int) -> None:
    table = night.table
    if person.took_over is not None:
        table.rename(person.name, night.state.people[person.took_over].name)
        person.took_over = None
    elif isinstance(table, Tournament):
        table.withdraw(seat)
    news = "buy-in is given back, since no hand was played for it."
    night.announce(f"{person.name}'s {news}", person, f"Your {news}")


def _find_seat(night: Night, person: Person) -> None:
    table = night.table
    if why := eligibility.why_no_seat(night, person):
        _lapse_seat(night, person, why)
        return
    seat = _spare_seat(night) if eligibility.are_open(night) else None
    if seat is None and (night.hand or not would_take_over(night, person)):
        return
    if person.id in night.offline:  # a seat costs a buy-in, or blinds
        _lapse_seat(night, person, "you were not connected when one came free")
        return
    person.wants_seat = person.lost_seat = False
    if seat is None:
        bots = eligibility.bots_to_replace(night)
        nearest = min(bots, key=lambda seat: abs(table.players[seat].stack - night.plan.stack))
        bot = night.seated()[nearest]
        table.rename(bot.name, person.name)
        person.took_over = bot.id if table.dealt_in else None
        night.tell_of(person, "take", f"over {bot.name}'s seat and chips.")
        return
    if holder := night.seated().get(seat):
        leave(night, holder, seat, f" to make room for {person.name}")
        holder.lost_seat = True
    table.sit(person.name, night.plan.stack)
    night.tell_of(person, "sit", "down.")


def _spare_seat(night: Night) -> int | None:
    """An empty one, or else that of a cash game's bot or of someone who is out for good."""
    table = night.table
    if empty := set(range(table.seats)) - set(table.players):
        return min(empty)
    for seat, person in sorted(night.seated().items(), key=lambda s: (not s[1].bot, -s[0])):
        is_out = not (table.players[seat].stack or night.is_deciding(person))
        if (is_out if night.plan.tournament else person.bot) and night.seat_in_hand(person) is None:
            return seat
    return None


def _lapse_all(night: Night, person: Person, why: str) -> None:
    person.wants_rest = False
    if person.wants_seat:
        _lapse_seat(night, person, why)
    if person.wants_chips:
        _lapse_chips(night, person, why)
    if person.correction:
        _lapse_correction(night, person, why)


def _lapse_seat(night: Night, person: Person, why: str) -> None:
    person.wants_seat, person.lost_seat = False, True
    _tell_of_lapse(night, person, "a seat", why)


def _lapse_chips(night: Night, person: Person, why: str) -> None:
    _tell_of_lapse(night, person, f"{money(person.wants_chips)} more in chips", why)
    person.wants_chips = 0


def _tell_of_lapse(night: Night, person: Person, what: str, why: str) -> None:
    news = f"request for {what} lapses"
    night.announce(f"{person.name}'s {news}.", person, f"Your {news}: {why}.")


def _lapse_correction(night: Night, person: Person, why: str) -> None:
    asked, person.correction = f"The correction of {signed(person.correction)} to", 0
    tell_of_correction(night, person, asked, f"lapses: {why}.")


def _won(night: Night) -> bool:
    table = night.table
    return isinstance(table, Tournament) and table.winner is not None and not night.last_to_rebuy()
