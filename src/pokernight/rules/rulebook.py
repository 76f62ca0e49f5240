"""A game's rules in words, written from its data so that the two can't drift apart."""

from pokernight.cards import ACE, DEUCE
from pokernight.rules.betting_rules import MIN_RAISE, betting_rules, carried_pots, table_options
from pokernight.rules.game import BOTH, Game, Share
from pokernight.rules.hand_chart import possible_hands
from pokernight.rules.setup import Setup, setup_for
from pokernight.rules.stakes import Stakes, bets_before_turning, stakes_for
from pokernight.rules.steps import Bet, Board, Deal, Declaration, Discard, Draw, Expose, Pass, Step
from pokernight.rules.summary import (
    cards_that_play,
    deck_in_words,
    in_antes,
    like_deals_merged,
    share_in_brief,
    what_is_wild,
)
from pokernight.text.awards import share_name
from pokernight.text.hands import category_label, rank_index, the_rank
from pokernight.text.language import (
    capital,
    card_count,
    listed,
    message,
    spelt,
    tr,
    tr_data,
    tr_plural,
)

_TIES = {
    "split": message("Equal hands split the pot; suits don't count."),
    "private-card": message(
        "House rule: between equal hands the higher private card wins, whether or not it plays; "
        "then the next; only then is the pot split."
    ),
    "suit": message(
        "House rule: between equal hands the suit decides, hearts over diamonds over clubs over "
        "spades: a flush's own, a straight's top card's, or else the highest unmatched card's."
    ),
}
_WILD_IN_A_TIE = {
    "private-card": message("For this, a wild card counts as an ace."),
    "suit": message("A wild card has no suit, and loses to any."),
}
_ONE_WILD = message(
    "Only one card in a hand is wild. The others keep their face value, and it never pairs one of "
    "them."
)
_SHOW = {
    "winners": message("A beaten hand is mucked unseen, unless a player is all in."),
    "all": message("Everyone at the showdown shows."),
}
_TURNING = message(
    "The first player turns one card over, and opens a betting round. Then each in turn turns "
    "cards, in the order dealt, until they beat the best hand showing, and opens a round. A player "
    "who runs out of cards without beating it is out. This goes on until nobody but the leader "
    "has a card to turn."
)
_TURNING_TO_BEAT_UP_CARDS = message(
    "Each player in turn, except the one with the best hand showing, turns cards in the order "
    "dealt until they beat it, and opens a round. A player who runs out of cards without beating "
    "it is out. This goes on until nobody but the leader has a card to turn."
)


def full_rules(
    game: Game, players: int | None = None, stakes: Stakes | None = None
) -> dict[str, list[str]]:
    """Headings with their lines. `players` sets a stripped deck; `stakes` are the table's own."""
    setup = setup_for(game, game.usual_players if players is None else players)
    stakes = stakes_for(game, stakes)
    sections = {
        tr("rules|The deck"): _deck(game, setup.players),
        tr("rules|A hand"): _hand(game, stakes),
        tr("rules|Betting"): betting_rules(game, stakes),
        tr("rules|Wild cards") if game.has_wilds else tr("rules|Special cards"): _wilds(game),
        tr("rules|Who wins"): _showdown(setup) + [tr_data("game", game.note)] * bool(game.note),
        tr("rules|A pot that carries over"): carried_pots(game),
        tr("rules|At this table"): table_options(stakes),
    }
    return {heading: lines for heading, lines in sections.items() if lines}


def house_rules(game: Game) -> list[str]:
    """What a player used to card rooms should be told before the first hand."""
    rules = what_is_wild(game)
    if game.min_raise == "big-blind":
        rules.append(tr(MIN_RAISE[game.min_raise]))
    if _has_tie_rule(game):
        rules.append(_ties(game))
    return [*rules, tr(_SHOW["all"])] if game.show == "all" else rules


def unusual_in_judging(game: Game, share: Share, players: int) -> list[str]:
    """The rules that decide a share, and that neither its brief nor common poker would tell."""
    if share.ranking != "high":
        return []
    lines = _low_ace(game, players) if game.lowest_rank(players) > DEUCE else []
    lines += [tr(_ONE_WILD)] if game.max_wilds and game.has_wilds else []
    return lines + ([_ties(game)] if game.ties != "split" else [])


def _low_ace(game: Game, players: int) -> list[str]:
    """Nothing, if a custom deck can't make that straight."""
    ranks = range(game.lowest_rank(players), game.lowest_rank(players) + 4)
    if not (game.has_wilds or {ACE, *ranks} <= {*game.ranks(players)}):
        return []
    low = "-".join(map(rank_index, (ACE, *ranks)))
    return [tr("The ace is high, and also low in {ranks}, the lowest straight.", ranks=low)]


def _has_tie_rule(game: Game) -> bool:
    """The house's tie rules are for high hands only."""
    return game.ties != "split" and any(share.ranking == "high" for share in game.showdown)


def _ties(game: Game) -> str:
    if not _has_tie_rule(game):
        return tr(_TIES["split"])
    rules = [_TIES[game.ties], _WILD_IN_A_TIE[game.ties]][: 1 + game.has_wilds]
    if any(share.ranking != "high" for share in game.showdown):
        rules.append(message("The other half is always split between equals."))
    return " ".join(map(tr, rules))


def _deck(game: Game, players: int) -> list[str]:
    deck, most = deck_in_words(game, players), game.max_players
    if game.deck == "stripped":
        rule = message(
            "For 2 to {most} players. The lowest rank is 11 minus the players dealt in, never "
            "below the deuce: {players} players use {deck}."
        )
    elif most > 2:
        rule = message("{deck}, for 2 to {most} players.")
    else:
        rule = message("{deck}, for 2 players.")
    return [capital(tr(rule, deck=deck, most=most, players=spelt(players)))]


def _hand(game: Game, stakes: Stakes) -> list[str]:
    lines: list[list[str]] = [[]]  # a line runs to the end of a betting round
    sizes, showing = stakes.limit == "fixed-limit", False
    for step in like_deals_merged(game.steps):
        if isinstance(step, Bet) and step.turns_to_beat:
            if not lines[1:] and bets_before_turning(game, stakes, game.steps.index(step)):
                lines[-1].append(_step(game, Bet(step.size), sizes))
            lines[-1].append(tr(_TURNING_TO_BEAT_UP_CARDS if showing else _TURNING))
            showing = True
        else:
            lines[-1].append(capital(_step(game, step, sizes)))
            showing |= isinstance(step, Deal) and step.face == "up"
        if isinstance(step, Bet) or step == Declaration("in-or-out"):
            lines.append([])
    lines[-1].append(tr("Showdown: {cards}.", cards=cards_that_play(game, game.showdown[0])))
    return [f"{number}. {' '.join(line)}" for number, line in enumerate(lines, start=1)]


def _step(game: Game, step: Step, sizes: bool) -> str:
    match step:
        case Deal():
            return _deal(step)
        case Board(count, name):
            cards = tr_plural(
                "{count} shared card, turned face up.",
                "{count} shared cards, turned face up.",
                count,
            )
            named = tr("The {name}: {cards}", name=tr_data("game", name), cards=cards)
            return cards if name == "board" else named
        case Discard(count):
            return tr("Everyone throws away {cards}.", cards=card_count(count))
        case Draw(count, price):
            draws = message("In turn, each may replace up to {cards} with new ones.")
            if price:
                draws = message("In turn, each may replace up to {cards}, at {price} a card.")
            return tr(draws, cards=card_count(count), price=in_antes(game, price))
        case Declaration("in-or-out"):
            return tr("Everyone says in or out, all at once. Only those who are in play on.")
        case Declaration():
            return tr("Everyone declares, all at once.")
        case Pass(count, "left"):
            return tr("Everyone passes {cards} to the left.", cards=card_count(count))
        case Pass(count):
            return tr("Everyone passes {cards} to the right.", cards=card_count(count))
        case Expose(count):
            return tr_plural(
                "Everyone chooses {count} down card to turn up.",
                "Everyone chooses {count} down cards to turn up.",
                count,
            )
        case Bet(size):
            bet = tr("Bet (small).") if size == "small" else tr("Bet (big).")
            return bet if sizes else tr("Bet.")


def _deal(step: Deal) -> str:
    count = step.count
    if step.face == "up":
        dealt = tr_plural("{count} card each, face up.", "{count} cards each, face up.", count)
    elif step.face == "down":
        dealt = tr_plural("{count} card each, face down.", "{count} cards each, face down.", count)
    else:
        dealt = tr("{cards} each, which nobody may look at.", cards=card_count(count))
    short = tr("If the deck is too short for that, all share instead.")
    return f"{dealt} {short}" if step.or_shared else dealt


def _wilds(game: Game) -> list[str]:
    lines = what_is_wild(game)
    if not game.has_wilds:
        return lines
    stands = message("A wild card stands for whatever makes the hand best.")
    if game.showdown[0].ranking == "high" and "flush" in possible_hands(game, game.showdown[0]):
        stands = message(
            "A wild card stands for whatever makes the hand best; in a flush, for the highest card "
            "missing."
        )
    lines.append(tr(stands))
    if game.custom_deck:
        lowest = the_rank(game.lowest_rank(2))
        any_card = message("It may be any card from {the_rank} up, even one that the deck lacks.")
        lines.append(tr(any_card, the_rank=lowest))
    if game.max_wilds:
        lines.append(tr(_ONE_WILD))
    elif game.two_wilds_alone == "ace-king":
        lines.append(tr("Two wild cards showing alone count as ace-king, not as a pair."))
    return lines


def _showdown(setup: Setup) -> list[str]:
    game, lines = setup.game, []
    names = [share_name(share.name) for share in game.showdown]
    if names[1:]:
        halved = message(
            "The pot is halved between {first} and {second}, and an odd chip goes to {first}. "
            "A half that nobody can claim goes with the other."
        )
        lines.append(tr(halved, first=names[0], second=names[1]))
    for name, share, scorer in zip(names, game.showdown, setup.scorers, strict=True):
        if names[1:] or share.ranking != "high":
            lines.append(
                capital(tr("{share} is {hand}.", share=name, hand=share_in_brief(game, share)))
            )
        if share.ranking == "high":
            possible = possible_hands(game, share)
            order = [category_label(one) for one in scorer.ranking.order[::-1] if one in possible]
            lines.append(tr("From best to worst: {hands}.", hands=", ".join(order)))
            lines += _about_straights(setup, share) if "straight" in possible else []
        elif share.ranking == "badugi":
            lines.append(tr("Lows are compared from their highest card down."))
        elif scorer.ranking.is_low:
            lines.append(tr("Lows are compared from their highest card down, and a pair is bad."))
    if game.named_lines:
        places = ([tr_data("game", game.board_names[at]) for at in line] for line in game.lines)
        lines.append(tr("The lines are: {lines}.", lines="; ".join(map(listed, places))))
    if Declaration("at-once") in game.steps:
        declares = message(
            "Each player declares {words}, and can win only that. Both must win or tie both ways, "
            "or it wins nothing."
        )
        lines.append(tr(declares, words=listed([*names, share_name(BOTH)], "or")))
    all_show = game.has_unseen_cards or Declaration("at-once") in game.steps
    return [*lines, _ties(game), tr(_SHOW["all" if all_show else game.show])]


def _about_straights(setup: Setup, share: Share) -> list[str]:
    lines = [tr("Unlike in most games, a flush beats a full house.")] * share.flush_over_full_house
    lines += _low_ace(setup.game, setup.players)
    ranks = setup.game.ranks(setup.players)
    if ranks[-1] - ranks[0] >= len(ranks):
        lines.append(tr("A straight can't skip a rank that the deck lacks."))
    return lines
