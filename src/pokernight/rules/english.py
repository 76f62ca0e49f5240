"""A game's rules in English, written from its data so that the two can't drift apart."""

from pokernight.cards import RANK_NAMES, RANK_PLURALS, rank_index
from pokernight.rules.game import Game
from pokernight.rules.setup import Setup, setup_for
from pokernight.rules.stakes import Stakes, stakes_for
from pokernight.rules.steps import Bet, Board, Deal, Expose, Pass, Step
from pokernight.words import capital, counted, listed

_LIMITS = {
    "no-limit": "No limit: you may bet any amount, up to all your chips.",
    "pot-limit": "Pot limit: the most you may put in is a call plus the pot after that call.",
    "fixed-limit": "Fixed limit: every bet and raise is one set size, and a round has a bet and "
    "three raises at most.",
}
_MIN_RAISE = {
    "last-raise": "A raise adds at least as much as the last bet or raise did.",
    "big-blind": "House rule: the least raise is always one big blind, however large the last was.",
}
_TIES = {
    "split": "Equal hands split the pot; suits don't count.",
    "private-card": "House rule: between equal hands the higher private card wins, whether or not "
    "it plays; then the next; only then is the pot split.",
    "suit": "House rule: between equal hands the suit decides, hearts over diamonds over clubs "
    "over spades: a flush's own, a straight's top card's, or else the highest unmatched card's.",
}
_SHOW = {
    "winners": "A beaten hand is mucked unseen, unless a player is all in.",
    "all": "Everyone at the showdown shows.",
}


def rules_in_english(
    game: Game, players: int | None = None, stakes: Stakes | None = None
) -> dict[str, list[str]]:
    """Headings with their lines. `players` sets a stripped deck; `stakes` are the table's own."""
    setup = setup_for(game, game.usual_players if players is None else players)
    stakes = stakes_for(game, stakes)
    sections = {
        "The deck": _deck(game, setup.players),
        "A hand": _hand(game, sizes=stakes.limit == "fixed-limit"),
        "Betting": _betting(game, stakes),
        "Wild cards": _wilds(game),
        "Who wins": _showdown(setup),
    }
    return {heading: lines for heading, lines in sections.items() if lines}


def wilds_in_words(game: Game) -> str:
    """`jokers and tens`, or nothing."""
    return listed(["jokers"] * bool(game.jokers) + [RANK_PLURALS[r] for r in game.wild_ranks])


def deck_in_words(game: Game, players: int) -> str:
    """`six to ace, 36 cards`."""
    jokers = f" and {counted(game.jokers, 'joker')}" if game.jokers else ""
    cards = f"{len(game.cards(players)) - game.jokers} cards{jokers}"
    lowest = RANK_NAMES[game.lowest_rank(players)]
    return cards if game.deck == "full" else f"{lowest} to ace, {cards}"


def house_rules(game: Game) -> list[str]:
    """What a player used to card rooms should be told before the first hand."""
    rules = _wilds(game)[:1]
    if game.min_raise == "big-blind":
        rules.append(_MIN_RAISE[game.min_raise])
    if game.ties != "split":
        rules.append(_TIES[game.ties])
    return [*rules, _SHOW["all"]] if game.show == "all" else rules


def _deck(game: Game, players: int) -> list[str]:
    if game.deck == "full":
        return [f"{deck_in_words(game, players)}, for 2 to {game.max_players} players."]
    return [
        f"For 2 to {game.max_players} players. The lowest rank is 11 minus the players dealt in, "
        f"never below the deuce: {counted(players, 'player')} use {deck_in_words(game, players)}."
    ]


def _hand(game: Game, sizes: bool) -> list[str]:
    lines: list[list[str]] = [[]]  # a line runs to the end of a betting round
    for step in _merged(game.steps):
        lines[-1].append(_step(step, sizes))
        if isinstance(step, Bet):
            lines.append([])
    cards = game.hand_size + game.board_size
    shared = " (yours and the shared)" if game.board_size else ""
    lines[-1].append(
        f"Showdown: the best five of your {counted(cards, 'card')}{shared}."
        if cards > 5
        else f"Showdown: your {counted(cards, 'card')}{shared} are your hand."
    )
    return [f"{number}. {' '.join(line)}" for number, line in enumerate(lines, start=1)]


def _merged(steps: tuple[Step, ...]) -> list[Step]:
    """Two like deals in a row are told as one."""
    merged = list(steps[:1])
    for step in steps[1:]:
        last = merged[-1]
        if isinstance(step, Deal) and isinstance(last, Deal) and step.face == last.face:
            merged[-1] = Deal(last.count + step.count, step.face)
        else:
            merged.append(step)
    return merged


def _step(step: Step, sizes: bool) -> str:
    match step:
        case Deal(count, face):
            return f"{capital(counted(count, 'card'))} each, face {face}."
        case Board(count, name):
            return f"The {name}: {counted(count, 'shared card')}, turned face up."
        case Pass(count, to):
            return f"Everyone passes {counted(count, 'card')} to the {to}."
        case Expose(count):
            return f"Everyone chooses {counted(count, 'down card')} to turn up."
        case Bet(size):
            return f"Bet ({size})." if sizes else "Bet."


def _betting(game: Game, stakes: Stakes) -> list[str]:
    lines = ["Everyone pays an ante before the deal."] if stakes.ante else []
    if len(stakes.blinds) == 2:
        lines.append(
            "The two players left of the dealer post the small and the big blind; when only two "
            "play, the dealer posts the small one."
        )
    elif stakes.blinds:
        lines.append("The player left of the dealer posts a blind.")
    lines.append(_LIMITS[stakes.limit or game.limit])
    if stakes.limit != "fixed-limit":
        lines.append(_MIN_RAISE[game.min_raise])
    openers = {step.opener for step in game.steps if isinstance(step, Bet)}
    if "best-showing" in openers:
        lines.append(
            f"The best face-up cards open {'each round' if len(openers) == 1 else 'some rounds'}, "
            "counting matched ranks and high cards only; then hearts over diamonds over clubs "
            "over spades."
        )
    if "dealer-left" in openers:
        rounds = "each round" if len(openers) == 1 else "the others"
        lines.append(f"The first player left of the dealer opens {rounds}.")
    if stakes.blinds:
        lines.append("In the first round, though, the player after the blinds acts first.")
    if any(isinstance(step, (Pass, Expose)) for step in game.steps):
        lines.append("Everyone chooses cards at once, all-in players too.")
    return lines


def _wilds(game: Game) -> list[str]:
    if not game.jokers and not game.wild:
        return []
    if game.dealer_calls_wild:
        jokers = " Jokers are wild too." * bool(game.jokers)
        lines = [f"Before each hand the dealer names a wild rank; tens unless named.{jokers}"]
    else:
        lines = [f"{capital(wilds_in_words(game))} are wild."]
    lines.append(
        "A wild card stands for whatever makes the hand best; in a flush, for the highest card "
        "missing."
    )
    if game.max_wilds:
        lines.append(
            "Only one card in a hand is wild. The others keep their face value, and it never "
            "pairs one of them."
        )
    elif game.two_wilds_alone == "ace-king":
        lines.append("Two wild cards showing alone count as ace-king, not as a pair.")
    return lines


def _showdown(setup: Setup) -> list[str]:
    game, lines = setup.game, []
    if len(game.showdown) > 1:
        lines.append(f"The pot is halved between {listed(share.name for share in game.showdown)}.")
    for share, ranking in zip(game.showdown, setup.rankings, strict=True):
        order = ranking.order if game.jokers or game.wild else ranking.order[:-1]
        which = f", for {share.name}" * (len(game.showdown) > 1)
        lines.append(f"From best to worst{which}: {', '.join(reversed(order))}.")
        if share.flush_over_full_house:
            lines.append("Unlike in most games, a flush beats a full house.")
    low = "-".join(rank_index(rank) for rank in range(setup.lowest, setup.lowest + 4))
    lines.append(f"The ace is high, and also low in A-{low}, the lowest straight.")
    return [*lines, _TIES[game.ties], _SHOW[game.show]]
