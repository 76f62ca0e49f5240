"""What an answer takes for granted, in plain words."""

from pokernight.cards import RANK_NAMES
from pokernight.odds.hands import places_in
from pokernight.odds.kernels.shape import Shape
from pokernight.rules.brief import deck_in_words
from pokernight.rules.setup import Setup
from pokernight.rules.steps import Declaration, Discard, Draw, Expose, Pass
from pokernight.words import capital, counted, listed, spelt

_PASSING = "No more cards are passed: each player keeps those given, and the rest come at random."
_DRAWING = "Each player keeps the cards given and draws the rest once, with no later draw."
_STANDING_PAT = "Everyone stands pat. To have a player draw, give only the cards that they keep."


def assumptions(
    setup: Setup, shape: Shape, thrown: bool, unknown: bool, jokers: int, short_of_extras: bool
) -> tuple[str, ...]:
    """`thrown` is whether a hand came with its discards, and `unknown` whether cards will come."""
    game, said = setup.game, []
    kinds, kept = {type(step) for step in game.steps}, counted(game.hand_size, "card")
    if Pass in kinds:
        said.append(_PASSING)
    if Draw in kinds:
        said.append(_DRAWING if unknown else _STANDING_PAT)
    if thrown:
        said.append(f"A player keeps the first {kept} given, and discards the rest.")
    elif Discard in kinds:
        said.append(f"A hand is the {kept} kept. Unknown ones are random, not chosen.")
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
        deck = deck_in_words(game, setup.players).partition(",")[0]
        said.append(
            f"{capital(spelt(setup.players))} players were dealt in, so the deck is {deck}."
        )
    if game.dealer_calls_wild:
        said.append("The dealer named tens wild, since no other wild rank was chosen.")
    if jokers > game.jokers:
        said.append(f"The deck has {counted(jokers, 'joker')}, as named. King-jack is written KJ.")
    return tuple(said)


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
