"""Records told as the sites tell them, in the formats that pokernight reads but doesn't write."""

import csv
import io
from datetime import datetime, timedelta

from pokernight.cards import cards_text
from pokernight.engine import events as ev

POKERNOW_GAMES = {
    "holdem": "No Limit Texas Hold'em",
    "omaha": "Pot Limit Omaha Hi",
    "omaha-hilo": "Pot Limit Omaha Hi/Lo (8 or Better)",
}
POKERSTARS_GAMES = {
    "stud": "7 Card Stud",
    "stud-hilo": "7 Card Stud Hi/Lo",
    "razz": "Razz",
    "five-card-draw": "5 Card Draw",
    "27-single-draw": "Single Draw 2-7 Lowball",
    "27-triple-draw": "Triple Draw 2-7 Lowball",
    "badugi": "Badugi",
}


def log_rows(entries):
    """Oldest first. As on the site, only a player's action moves the clock on."""
    time, rows = datetime(2024, 5, 3, 20, 15), []
    for at, entry in enumerate(entries):
        time += timedelta(seconds=" folds" in entry or " calls " in entry or " checks" in entry)
        rows.append([entry, f"{time:%Y-%m-%dT%H:%M:%S}.000Z", str(171476730000000 + at)])
    return rows


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows([["entry", "at", "order"], *rows])
    return text.getvalue()


def pokernow_log(entries):
    """From a list of entries, or from text that has one a line."""
    entries = entries.strip().split("\n") if isinstance(entries, str) else entries
    return as_csv(log_rows(entries)[::-1])


def pokernow_entries(record, number=1):
    who = [f'"{name} @ id{seat}"' for seat, name in enumerate(record.names)]
    stacks = (f"#{at + 1} {who[at]} ({stack})" for at, stack in enumerate(record.stacks))
    game = POKERNOW_GAMES[record.game.name]
    for size, blind in zip(("small", "big"), record.stakes.blinds, strict=True):
        yield f"The game's {size} blind was changed from 1 to {blind}."
    yield f"-- starting hand #{number} (id: ab{number})  {game} (dealer: {who[record.button]}) --"
    yield f"Player stacks: {' | '.join(stacks)}"
    bets, board = [0] * len(who), []
    for event in record.events:
        all_in = " and go all in" * getattr(event, "all_in", False)
        match event:
            case ev.Posted(seat, "ante" | "big-blind ante", chips):
                yield f"{who[seat]} posts an ante of {chips}{all_in}"
            case ev.Posted(seat, kind, chips):
                bets[seat] = chips
                yield f"{who[seat]} posts a {kind} of {chips}{all_in}"
            case ev.Folded(seat) | ev.Checked(seat):
                yield f"{who[seat]} {'folds' if isinstance(event, ev.Folded) else 'checks'}"
            case ev.Called(seat, chips):
                bets[seat] += chips
                yield f"{who[seat]} calls {bets[seat]}{all_in}"
            case ev.Raised(seat, to, opening):
                bets[seat] = to
                yield f"{who[seat]} {'bets' if opening else 'raises to'} {to}{all_in}"
            case ev.Returned(seat, chips):
                yield f"Uncalled bet of {chips} returned to {who[seat]}"
            case ev.Turned(name, cards):
                yield f"{name.title()}: {_pretty(board)} [{_pretty(cards)}]"
                bets, board = [0] * len(who), [*board, *cards]
            case ev.Showed(seat, cards):
                yield f"{who[seat]} shows a {_pretty(cards)}."
            case ev.Awarded(winners=winners, payouts=payouts):
                for seat, chips in zip(winners, payouts, strict=True):
                    yield f"{who[seat]} collected {chips} from pot"
    yield f"-- ending hand #{number} --"


def stud_or_draw_text(record):
    """As seat 0 would have it from PokerStars."""
    who, stakes, stud = record.names, record.stakes, record.game.opens_with_up_cards
    size = f"{stakes.min_bet}/{stakes.big_bet}"
    order = [(record.button + 1 + at) % len(who) for at in range(len(who))]
    lines = [
        f"PokerStars Hand #7:  {POKERSTARS_GAMES[record.game.name]} Limit ({size}) - "
        "2024/05/03 20:15:00 ET",
        "Table 'Vesta' 8-max" + f" Seat #{len(who)} is the button" * (not stud),
        *(f"Seat {n}: {who[at]} ({record.stacks[at]} in chips)" for n, at in enumerate(order, 1)),
    ]
    held, streets = [()] * len(who), ["4th STREET", "5th STREET", "6th STREET", "RIVER"]
    level, pot, dealt = max(stakes.blinds + stakes.straddles, default=0), 0, [0] * len(who)
    for event in record.seen_by(0).events:
        all_in = " and is all-in" * getattr(event, "all_in", False)
        match event:
            case ev.Posted(seat, "bring-in", chips):
                lines.append(f"{who[seat]}: brings in for {chips}{all_in}")
                level = stakes.bring_in
            case ev.Posted(seat, kind, chips):
                lines.append(f"{who[seat]}: posts {kind.replace('big-blind ', '')} {chips}{all_in}")
            case ev.Dealt(seat, count, cards):
                dealt[seat] += count
                if stud and dealt[seat] == 8 - len(streets):
                    lines.append(f"*** {streets.pop(0)} ***")
                    level = 0
                if stud and dealt[seat] <= 3:
                    held[seat] += cards
                    cards = held[seat] * (dealt[seat] == 3)
                lines += [f"Dealt to {who[seat]} [{cards_text(cards)}]"] * bool(cards)
            case ev.Turned(_, cards):
                lines.append(f"*** RIVER *** [{cards_text(cards)}]")
                level = 0
            case ev.Discarded(seat, count, cards):
                told = f"discards {count} cards" + f" [{cards_text(cards)}]" * bool(cards)
                lines.append(f"{who[seat]}: {told if count else 'stands pat'}")
                level = 0
            case ev.Folded(seat) | ev.Checked(seat):
                lines.append(
                    f"{who[seat]}: {'folds' if isinstance(event, ev.Folded) else 'checks'}"
                )
            case ev.Called(seat, chips):
                lines.append(f"{who[seat]}: calls {chips}{all_in}")
            case ev.Raised(seat, to):
                lines.append(f"{who[seat]}: {f'raises {to - level} to' if level else 'bets'} {to}")
                level = to
            case ev.Returned(seat, chips):
                lines.append(f"Uncalled bet ({chips}) returned to {who[seat]}")
            case ev.Showed(seat, cards):
                lines.append(f"{who[seat]}: shows [{cards_text(cards)}]")
            case ev.Awarded(amount=amount, winners=winners, payouts=payouts):
                pot += amount
                paid = zip(winners, payouts, strict=True)
                lines += (f"{who[seat]} collected {chips} from pot" for seat, chips in paid)
    return "\n".join([*lines, "*** SUMMARY ***", f"Total pot {pot} | Rake 0"])


def _pretty(cards):
    return ", ".join(card.pretty for card in cards)
