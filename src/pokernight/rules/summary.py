"""A game's rules in three lines, and the phrases that the full rules share with them."""

from itertools import groupby

from msgspec.structs import replace

from pokernight.cards import DEUCE, SUITS, parse_rank, suit_name
from pokernight.rules.game import SPADES, Game, Share
from pokernight.rules.stakes import Stakes, pair_needed, stakes_for
from pokernight.rules.steps import Bet, Board, Deal, Declaration, Discard, Draw, Expose, Pass, Step
from pokernight.text.hands import (
    a_rank,
    from_rank_to_ace,
    pair_name,
    rank_index,
    rank_plural,
)
from pokernight.text.language import (
    Spelt,
    capital,
    card_count,
    listed,
    message,
    spelt,
    tr,
    tr_list,
    tr_plural,
)

_OWN_WILD = {
    "lowest": message("each player's lowest rank"),
    "lowest-down": message("each player's lowest down rank"),
}
_WINS = {
    "high": message("the best poker hand"),
    "ace-to-five": message("the lowest {size} cards, with the ace low and no straights or flushes"),
    "deuce-to-seven": message(
        "the worst poker hand, with the ace high, and straights and flushes bad"
    ),
    "badugi": message(
        "the most cards with no two of a suit or a rank, then the lowest; the ace is low"
    ),
    "high-spade": message("the highest spade"),
    "low-spade": message("the lowest spade (the ace is high)"),
}
_THE_LATEST = message(
    "the latest deuce, the latest three, the latest four, the latest five, the latest six, "
    "the latest seven, the latest eight, the latest nine, the latest ten, the latest jack, "
    "the latest queen, the latest king, the latest ace"
)
_LIMITS = {
    "no-limit": message("betting|no-limit"),
    "pot-limit": message("betting|pot-limit"),
    "fixed-limit": message("betting|fixed-limit"),
}


def wilds_in_words(game: Game, ranks: tuple[int, ...] | None = None) -> str:
    """`jokers and tens`, or nothing. `ranks` are those wild now, if they have changed."""
    return listed(_wilds(game, game.wild_ranks if ranks is None else ranks))


def _wilds(game: Game, ranks: tuple[int, ...]) -> list[str]:
    jokers = [tr("wild|jokers")] if game.jokers else []
    own = [tr(_OWN_WILD[game.own_wild])] if game.own_wild != "none" else []
    return [*jokers, *map(rank_plural, ranks), *(card.pretty for card in game.wild_cards), *own]


def in_three_lines(game: Game, players: int, stakes: Stakes | None = None) -> list[str]:
    """What is wild, what beats what, and what happens: all that a player needs to sit in."""
    stakes = stakes_for(game, stakes)
    cards = what_is_wild(game) or [tr("Nothing is wild.")]
    if game.deck != "full":
        cards.append(tr("The deck is {deck}.", deck=deck_in_words(game, players)))
    wins = [_who_wins(game)]
    if game.losers_match:
        wins.append(tr("Losers match the pot, for the next deal."))
    unnamed = (Board(step.count) if isinstance(step, Board) else step for step in game.steps)
    steps = like_deals_merged(tuple(step for step in unnamed if not isinstance(step, Bet)))
    told = (_repeated(words, len([*run])) for words, run in groupby(map(_step_in_brief, steps)))
    play = [f"{capital('; '.join(told))}.", _betting_in_brief(game, stakes)]
    if game.openers:
        play.append(tr("It takes {pair} to open.", pair=pair_name(pair_needed(game, stakes))))
    return [" ".join(cards), " ".join(wins), " ".join(play)]


def _who_wins(game: Game) -> str:
    shares = [share_in_brief(game, share) for share in game.showdown]
    if not shares[1:]:
        return tr("The pot goes to {hand}.", hand=shares[0])
    rule, same = (_card_rule(game, share) for share in game.showdown)
    if not rule or rule != same:
        return tr("Half goes to {one}; half to {other}.", one=shares[0], other=shares[1])
    one, other = map(_what_wins, game.showdown)
    halves = tr("Half goes to {one}; half to {other}.", one=one, other=other)
    return f"{halves} {tr('Each uses {cards}.', cards=rule)}"


def _betting_in_brief(game: Game, stakes: Stakes) -> str:
    limit = tr(_LIMITS[stakes.limit or game.limit])
    if game.turns_to_beat:
        return tr(
            "Turn cards until you beat the best hand showing, then open a round of {limit} "
            "betting.",
            limit=limit,
        )
    if not (rounds := game.betting_rounds - stakes.bomb_pot):
        return tr("There is no betting.")
    return capital(
        tr_plural(
            "{count} round of {limit} betting.",
            "{count} rounds of {limit} betting.",
            rounds,
            limit=limit,
        )
    )


def deck_in_words(game: Game, players: int) -> str:
    """`six to ace, 36 cards`."""
    cards = tr("deck|{number} cards", number=len(game.cards(players)) - game.jokers)
    if game.jokers:
        cards = tr_plural(
            "{cards} and {count} joker", "{cards} and {count} jokers", game.jokers, cards=cards
        )
    return cards if game.deck == "full" else f"{ranks_in_deck(game, players)}, {cards}"


def ranks_in_deck(game: Game, players: int) -> str:
    """`six to ace`, or for a custom deck `J Q K of hearts and spades`."""
    if not game.custom_deck:
        return from_rank_to_ace(game.lowest_rank(players))
    suits_with: dict[str, list[str]] = {}
    for suit in SUITS:
        if ranks := " ".join(rank_index(c.rank) for c in game.custom_deck if c.suit == suit):
            suits_with.setdefault(ranks, []).append(suit_name(suit))
    return "; ".join(
        tr("{ranks} of each suit", ranks=ranks)
        if len(suits) == len(SUITS)
        else tr("{ranks} of {suits}", ranks=ranks, suits=listed(suits))
        for ranks, suits in suits_with.items()
    )


def what_is_wild(game: Game) -> list[str]:
    """With the ranks that earn a card, and those that cost chips."""
    lines = []
    if game.dealer_calls_wild:
        named = tr("Before each hand the dealer names a wild rank; tens unless named.")
        others = wilds_in_words(game, ())
        lines.append(f"{named} {tr('Also wild: {wilds}.', wilds=others)}" if others else named)
    elif wilds := _wilds(game, game.wild_ranks):
        one = len(wilds) == 1 and not (game.jokers or game.wild_ranks)
        are = message("{wilds} is wild.") if one else message("{wilds} are wild.")
        lines.append(capital(tr(are, wilds=listed(wilds))))
    if game.wild_after:
        lines.append(_following(parse_rank(game.wild_after), too=bool(lines)))
    if game.extra_card_for:
        earns = message("{a_rank} dealt face up earns an extra down card.")
        if game.turns_to_beat:
            earns = message("{a_rank} that is turned up earns another card.")
        lines.append(capital(tr(earns, a_rank=a_rank(parse_rank(game.extra_card_for)))))
    if game.pay_for:
        ranks = listed(map(a_rank, game.priced_ranks), "or")
        pays = message("Whoever gets {ranks} face up must match the pot, or is out.")
        if game.price != "pot":
            pays = message("Whoever gets {ranks} face up must pay {price}, or is out.")
        lines.append(
            tr(pays, ranks=ranks, price=game.price != "pot" and in_antes(game, game.price))
        )
    return lines


def _following(rank: int, too: bool) -> str:
    rule = message("The rank dealt face up next after {the_latest} is wild; {until}")
    if too:
        rule = message("The rank dealt face up next after {the_latest} is wild too; {until}")
    until = tr("until a card follows it, no rank is wild that way.")
    return tr(rule, the_latest=tr_list(_THE_LATEST)[rank - DEUCE], until=until)


def in_antes(game: Game, antes: int) -> str:
    """`two antes`: a price or a cap."""
    if game.forced == "blinds":
        return tr_plural("{count} small blind", "{count} small blinds", antes)
    return tr_plural("{count} ante", "{count} antes", antes)


def share_in_brief(game: Game, share: Share) -> str:
    rule = _card_rule(game, share)
    return (
        tr("{hand}, using {cards}", hand=_what_wins(share), cards=rule)
        if rule
        else _what_wins(share)
    )


def _card_rule(game: Game, share: Share) -> str:
    special = share.own or share.size or share.use == "one-line"
    return cards_that_play(game, share) if special else ""


def _what_wins(share: Share) -> str:
    words = tr(_WINS[share.ranking], size=spelt(share.size or 5))
    if share.flush_over_full_house:
        words = tr("{hand} (a flush beats a full house)", hand=words)
    if share.use == "down-cards":
        words = tr("{hand} face down", hand=words)
    if share.qualifier:
        words = tr("{hand}, if none is above {a_rank}", hand=words, a_rank=a_rank(share.qualifier))
    return words


def cards_in_a_hand(game: Game, share: Share) -> int:
    """How many cards make a hand for this share."""
    full = 1 if share.ranking in SPADES else 4 if share.ranking == "badugi" else 5
    return min(share.size or full, game.most_held + game.board_size)


def cards_that_play(game: Game, share: Share) -> str:
    size, board = cards_in_a_hand(game, share), tr("cards from|the board")
    if share.use == "one-line":
        line = message("one line of the shared cards")
        board = tr(line if game.named_lines else message("one row or column of the shared cards"))
    if share.own:
        return tr(
            "exactly {own} of your own with {shared} from {board}",
            own=card_count(share.own),
            shared=Spelt(size - share.own),
            board=board,
        )
    if share.use == "one-line":
        return tr("the best {cards} of your own and {board}", cards=card_count(size), board=board)
    cards = game.hand_size + game.board_size
    held = card_count(cards)
    if game.board_size:
        held = tr("{cards} (yours and the shared)", cards=held)
    if share.ranking == "badugi":
        return tr("those of your {cards} that differ in suit and rank", cards=held)
    if cards > size or game.extra_card_for:
        return tr_plural(
            "the best one of your {cards}", "the best {count} of your {cards}", size, cards=held
        )
    return tr_plural("your {cards} is your hand", "your {cards} are your hand", cards, cards=held)


def like_deals_merged(steps: tuple[Step, ...]) -> list[Step]:
    """Two like deals in a row are told as one."""
    merged = list(steps[:1])
    for step in steps[1:]:
        last = merged[-1]
        if (
            isinstance(step, Deal | Board)
            and isinstance(last, Deal | Board)
            and replace(step, count=last.count) == last
        ):
            merged[-1] = replace(step, count=last.count + step.count)
        else:
            merged.append(step)
    return merged


def _step_in_brief(step: Step) -> str:
    match step:
        case Deal(count, "up"):
            return tr_plural("{count} card face up", "{count} cards face up", count)
        case Deal(count, "down"):
            return tr_plural("{count} card face down", "{count} cards face down", count)
        case Deal(count):
            return tr_plural(
                "{count} card that you may not look at",
                "{count} cards that you may not look at",
                count,
            )
        case Board(count):
            return tr_plural("step|one shared card", "{count} shared cards", count)
        case Pass(count, "left"):
            return tr_plural(
                "step|pass one card to the left", "pass {count} cards to the left", count
            )
        case Pass(count):
            return tr_plural(
                "step|pass one card to the right", "pass {count} cards to the right", count
            )
        case Expose(count):
            return tr_plural("step|turn up one card", "turn up {count} cards", count)
        case Discard(count):
            return tr_plural("step|discard one card", "discard {count} cards", count)
        case Draw(count, 0):
            return tr_plural("step|replace up to one card", "replace up to {count} cards", count)
        case Draw(count):
            return tr_plural(
                "step|pay to replace up to one card", "pay to replace up to {count} cards", count
            )
        case Declaration("in-or-out"):
            return tr("step|say whether you are in or out")
    return tr("step|say which half you play for, or both")


def _repeated(step: str, times: int) -> str:
    if times < 3:
        return step if times == 1 else tr("{step}, twice", step=step)
    return tr("{step}, {count} times", step=step, count=spelt(times))
