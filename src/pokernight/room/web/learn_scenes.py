"""What the pages of a lesson and of the drill are sent."""

from msgspec import Raw, Struct
from msgspec.structs import replace

from pokernight.cards import Cards, by_rank, parse_cards
from pokernight.engine.view import View
from pokernight.learning.drill import Puzzle
from pokernight.learning.lesson import YOU, LessonPosition, unclaimed
from pokernight.ranking.score import Score
from pokernight.room.session import presenter
from pokernight.room.session.hand_display import HandDisplay, felt_text
from pokernight.room.session.messages import TableScene, Update, YouScene
from pokernight.room.session.prompts import Ask, AskBet, AskCards, ask_in_hand
from pokernight.room.session.state import encode
from pokernight.rules.rulebook import unusual_in_judging
from pokernight.rules.summary import share_in_brief
from pokernight.table.commentary import Commentator
from pokernight.text.language import capital, sentence

_TEMPO = 1.3  # a newcomer needs a little longer to see what happened


class StepScene(Struct, kw_only=True):
    """`updates` are those of a live table. The rest is said once they have been told."""

    number: int
    updates: list[Update]
    say: str
    ask: str
    point: str | None
    choices: tuple[str, ...]


class Contender(Struct):
    """`down` is those of `cards` that are face down, where that matters."""

    cards: Cards
    down: Cards
    wild: Cards
    best: Cards
    hand: str


class PuzzleScene(Struct, kw_only=True):
    """`nobody` is the answer's label for a share that may go unclaimed."""

    question: str
    rule: str
    about: str
    board: Cards
    grid: tuple[tuple[int | None, ...], ...]
    hands: list[Contender]
    nobody: str
    answer: str
    reason: str
    kind: str


def step_scene(now: LessonPosition, number: int, *, afresh: bool) -> StepScene:
    """`afresh` is for a page that has not seen the step before."""
    beat, deal, view = now.beat, now.deal, now.view
    display = HandDisplay(view.game, now.hand.starting_stacks, deal.you)
    update = Update(turn=number, you=YouScene(id=deal.you), hand=None, ask=None, timers=[], told=[])
    if afresh or not now.at:
        update.deal = presenter.deal_scene(view.game, display, view.button, deal.you)
    since, named = 0 if afresh else now.heard, not any(b.pick for b in deal.beats[now.at :])
    for event in now.events[:since]:
        display.apply(event)
    if named:  # or else the hand's name would give an answer away
        display.name_hand()
    update.told = presenter.tell(now.events[since:], view, display, 0 if beat.skip else _TEMPO)
    display.catch_up(view)
    display.table.holding *= named
    update.hand = display.changes()
    update.ask = _ask(now, view, presenter.commentator(deal.players, deal.you))
    updates = [update]
    if update.deal:
        first = replace(update, table=Raw(encode(_table(now))), earlier=[])
        # A first update is shown at once, so a deal that should be watched follows an empty one.
        empty = replace(first, deal=None, hand=None, ask=None, told=[])
        updates = [first] if now.at else [empty, update]
    return StepScene(
        number=number,
        updates=updates,
        say=unclaimed(beat.say),
        ask=unclaimed(beat.ask),
        point=beat.point,
        choices=beat.choices,
    )


def puzzle_scene(puzzle: Puzzle) -> PuzzleScene:
    view, (first, second) = puzzle.views[0], puzzle.scores
    game = view.game
    share = game.showdown[puzzle.share]
    down_matters = share.use == "down-cards" or game.own_wild == "lowest-down"
    may_go_unclaimed = share.qualifier or share.ranking == "high-spade"
    half = f" the {share.name} half" if game.showdown[1:] else ""
    brief = f"In {game}, {'it' if half else 'the pot'} goes to {share_in_brief(game, share)}."
    return PuzzleScene(
        question=f"Which hand wins{half}?",
        rule=" ".join([brief, *unusual_in_judging(game, share, len(view.seats))]),
        about=felt_text(game, len(view.seats), view.wild),
        board=view.board,
        grid=game.grid if len(view.board) == game.board_size else (),
        hands=[
            _contender(*one, down_matters) for one in zip(puzzle.views, puzzle.scores, strict=True)
        ],
        nobody="Neither" if may_go_unclaimed else "",
        answer=puzzle.answer,
        reason=sentence(first.explain(second)),
        kind=puzzle.kind,
    )


def _contender(view: View, score: Score, down_matters: bool) -> Contender:
    return Contender(
        cards=by_rank(view.cards),
        down=view.down if down_matters else (),
        wild=tuple(filter(score.is_wild, view.cards + view.board)),
        best=score.cards if score.qualifies else (),
        hand=capital(str(score)),
    )


def _table(now: LessonPosition) -> TableScene:
    hand = now.hand
    bots = {*hand.names} - {YOU}
    return presenter.demo_table_scene(
        hand.game.title, hand.stakes, hand.names, hand.starting_stacks, bots
    )


def _ask(now: LessonPosition, view: View, voice: Commentator) -> Ask | None:
    beat = now.beat
    if beat.pick:
        count = len(parse_cards(beat.pick))
        return AskCards("", "Pick", count, count, view.cards)
    ask = ask_in_hand(view, voice) if beat.move else None
    if isinstance(ask, AskBet) and "size" not in beat.wrong:
        return replace(ask, most=ask.least, presets=[])  # the amounts wait until they are the point
    return ask
