"""What an answer takes for granted, in plain words."""

from collections.abc import Iterator

from pokernight.cards import RANK_NAMES
from pokernight.odds.choices import Choices
from pokernight.odds.hands import places_in
from pokernight.odds.kernels.shape import Shape
from pokernight.rules.game import Game
from pokernight.rules.setup import Setup
from pokernight.rules.steps import Change, Declaration, Discard, Draw, Expose, Pass
from pokernight.rules.summary import ranks_in_deck
from pokernight.text.language import capital, card_count, counted, listed, spelt

_CHANGES: dict[type[Change], tuple[str, str]] = {
    Pass: ("pass", "passes"),
    Draw: ("draw", "draws"),
    Discard: ("discard", "discards"),
}
_KEEPING = (
    "The cards given are those kept at the next pass. A hand with too many chooses for itself."
)
_DRAWING = "The cards given are those kept at the next draw, so a whole hand stands pat."
_AT_RANDOM = "Each player keeps the cards given, and the rest come once, at random."
_PASSED = "The hands given have made all their passes."
_STANDING_PAT = "Each hand given stands pat. To have it draw, give only the cards that it keeps."


def assumptions(
    setup: Setup, shape: Shape, choices: Choices, jokers: int, short_of_extras: bool
) -> tuple[str, ...]:
    game, said = setup.game, list(_of_choices(setup.game, choices))
    kinds = {type(step) for step in game.steps}
    if Declaration in kinds:
        said.append("Nobody declares: the cards speak.")
    if shape.minds_faces or shape.follows or shape.extras:
        said.append(_dealing_order(setup, shape, Expose in kinds))
    if shape.lines:
        said.append(f"The board is read in the order it is turned: {listed(game.board_names)}.")
    if shape.board > game.board_size:
        said.append("The deck runs short, so the last card is shared.")
    if short_of_extras:
        said.append("Once the deck is used up, no more extra cards are earned.")
    if game.deck == "stripped":
        deck = ranks_in_deck(game, setup.players)
        said.append(
            f"{capital(spelt(setup.players))} players were dealt in, so the deck is {deck}."
        )
    if game.dealer_calls_wild:
        said.append("The dealer named tens wild, since no other wild rank was chosen.")
    if jokers > game.jokers:
        said.append(f"The deck has {counted(jokers, 'joker')}, as named. King-jack is written KJ.")
    return tuple(said)


def _of_choices(game: Game, choices: Choices) -> Iterator[str]:
    kinds = [kind for kind in _CHANGES if any(isinstance(step, kind) for step in game.steps)]
    if not kinds:
        return
    given = [hand for hand in choices.hands if not hand.is_unknown]
    lacking = any(hand.is_short_by(len(game.steps)) for hand in given)
    to_come = [type(game.steps[at]) for at in choices.to_come]
    if given and to_come:
        counts = (f"{spelt(n)} {_CHANGES[k][n > 1]}" for k in kinds if (n := to_come.count(k)))
        yield f"{capital(listed(counts))} {'are' if to_come[1:] else 'is'} still to come."
        yield _KEEPING if to_come[0] is Pass else _DRAWING
    elif given and (Pass in kinds or Draw in kinds):
        yield _AT_RANDOM if lacking else _PASSED if Pass in kinds else _STANDING_PAT
    if any(hand.thrown for hand in given) and not to_come:
        kept = card_count(game.hand_size)
        yield f"A player keeps the first {kept} given, and discards the rest."
    changes = listed(_CHANGES[kind][1] for kind in kinds)
    if choices.played:
        if len(given) < len(choices.hands):
            yield f"A random hand makes all of the game's {changes}, from the deal on."
        yield "Whoever has a choice to make keeps the cards that win most against a strong hand."
    elif kinds and (len(given) < len(choices.hands) or (lacking and Discard in kinds)):
        yield f"An exact count leaves out {changes}: unknown cards are random, not chosen."


def _dealing_order(setup: Setup, shape: Shape, exposes: bool) -> str:
    places = places_in(setup.game, shape.board > setup.game.board_size)
    faces = ", ".join("down" if place.face == "down" else "up" for place in places)
    said = f"A hand is read in {'this' if exposes else 'dealing'} order: {faces}"
    if setup.extra_card_for:
        earner = RANK_NAMES[setup.extra_card_for]
        said += f", with its extra card straight after any {earner} that is up"
    if shape.follows:
        said += ". The first hand is dealt to first, and no folded player had a card up"
    return said + "."
