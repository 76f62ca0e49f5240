"""The cards that would help a seat's hand, grouped by what they would make."""

from itertools import groupby, product

from msgspec import Struct
from msgspec.structs import replace

from pokernight.cards import ACE, Cards, without
from pokernight.coach.known_cards import gone, with_wilds
from pokernight.engine.view import View
from pokernight.odds import count_outs
from pokernight.ranking.score import Score
from pokernight.rules.game import SPADES, Game, Share
from pokernight.rules.setup import setup_for
from pokernight.rules.steps import Board, Deal, Draw, Pass
from pokernight.text.awards import board_name
from pokernight.text.hands import category_name
from pokernight.text.language import tr

_HIGHEST_USEFUL = 9  # in a low of five cards


class Outs(Struct, frozen=True):
    """Any one of `cards` would make this hand: `a flush`."""

    makes: str
    cards: Cards


def on_board(board: str, hand: str) -> str:
    return tr("{hand} on the {board}", hand=hand, board=board) if board else hand


def named_boards(view: View) -> list[tuple[Cards, str]]:
    """Each with its name, if there are two. Two that have no cards yet count as one."""
    if not (view.board and view.boards[1:]):
        return [(view.board, "")]
    return [(board, board_name(at)) for at, board in enumerate(view.boards)]


def outs_of(view: View, kept: Cards) -> tuple[Outs, ...]:
    """The cards that would improve the `kept` ones if they came next: by board and share."""
    to_come = view.game.steps[view.step_number :]
    if not (kept and any(isinstance(step, (Deal, Board, Draw, Pass)) for step in to_come)):
        return ()
    setup = setup_for(view.game, len(view.seats))
    last_to_come = 0 < setup.most_shared <= len(view.board) + 1
    if setup.discards and last_to_come and len(kept) > view.game.hand_size:
        return ()  # with the whole board, a hand can be scored only once its discards are known
    showing = [card for at in view.rivals for card in view.seats[at].up]
    game = _as_it_stands(view)
    found = []
    down = tuple(without(view.down, without(view.cards, kept)))
    for (board, where), scorer in product(named_boards(view), setup.scorers):
        share, now = scorer.share, scorer.score(kept, down, board, view.wild)
        if share.use == "down-cards":  # the next card may well come face up
            continue
        if not board and all(map(now.is_wild, kept)):  # any card at all would "help"
            continue
        dead = (*gone(view, kept), *showing, *without(view.shared, board))
        helping = count_outs.outs(kept, board, game, setup.players, dead=dead, share=share.name)
        whole = scorer.score(view.cards, view.down, board, view.wild)
        named = [(_makes(game, share, now, whole, out), out.card) for out in helping]
        for makes, group in groupby((one for one in named if one[0]), lambda one: one[0]):
            found.append(Outs(on_board(where, makes), tuple(card for _, card in group)))
    return tuple(found)


def count_of(groups: tuple[Outs, ...]) -> int:
    """A card that helps both halves of a pot, or on both boards, is still one card."""
    return len({card for group in groups for card in group.cards})


def _as_it_stands(view: View) -> Game:
    """`outs` has no deal to go by, so the game must say what is wild, and what has been earned."""
    game = view.game
    if game.own_wild == "lowest-down":
        game = replace(with_wilds(game, view.own_wild), own_wild="none")
    elif game.wild_after:
        game = with_wilds(game, view.wild)
    earner = setup_for(view.game, len(view.seats)).extra_card_for
    earned = sum(card.rank == earner for card in view.me.up)
    if not earned:
        return game
    # As `or_shared`, the extra cards count once against the deck, and not once for each player.
    steps = (Deal(earned, or_shared=True), *game.usual_steps)
    return replace(game, usual_steps=steps, extra_card_for="")


def _makes(game: Game, share: Share, now: Score, whole: Score, out: count_outs.Out) -> str:
    """Nothing, for a card that no player would be glad of. `whole` is before any are thrown."""
    if share.ranking == "high":
        better = out.score > now and out.score.category != now.category
        # Passing lets nearly everyone end with two pair or more.
        if out.score.category == "one pair" and any(isinstance(s, Pass) for s in game.steps):
            return ""
        name = (
            tr("outs|a pair")
            if out.score.category == "one pair"
            else category_name(out.score.category)
        )
        return name * better
    if share.ranking in SPADES:
        return tr("outs|a spade")
    if share.ranking == "badugi":
        return tr("a badugi") if out.score.category == "badugi" else tr("outs|a better low")
    is_low = out.card.rank <= _HIGHEST_USEFUL or out.score.is_wild(out.card)
    is_low |= out.card.rank == ACE and share.ranking == "ace-to-five"
    better = whole.qualifies and out.score > whole
    return (tr("outs|a better low") if better else tr("outs|a low")) * is_low
