"""What the drill's page is sent: a question, and then its mark. Both are made on a worker."""

from msgspec import Struct

from pokernight import games
from pokernight.cards import Cards, by_rank
from pokernight.coach.leak_wording import rough_cost
from pokernight.coach.move_names import in_words
from pokernight.engine import events
from pokernight.engine.actions import parse_action
from pokernight.engine.view import View
from pokernight.learning import drill
from pokernight.learning.decisions import Decision
from pokernight.learning.drill import KINDS, Kind, Mark, Question
from pokernight.learning.progress import Progress, Tally
from pokernight.learning.which_wins import Puzzle, topic_names
from pokernight.ranking.score import Score
from pokernight.room.session import hand_scenes
from pokernight.room.session.hand_display import felt_text
from pokernight.room.session.prompts import AskCards, ask_in_hand
from pokernight.rules.game import SPADES
from pokernight.rules.mix import table_stakes
from pokernight.rules.rulebook import unusual_in_judging
from pokernight.rules.summary import share_in_brief
from pokernight.text.language import (
    capital,
    counting_in,
    listed,
    message,
    money,
    numeral,
    sentence,
    tr,
    tr_data,
)

_TOPICS_NAMED, _RUN_NAMED = 3, 3
_TRUTHS = {
    "first": message("Hand A wins."),
    "second": message("Hand B wins."),
    "tie": message("It's a tie."),
    "neither": message("Neither does."),
}


class Held(Struct):
    """A row of cards. `down` is those that are face down, where that matters."""

    cards: Cards
    down: Cards
    wild: Cards


class SeatLine(Struct):
    """`chips` is the stack, and `doing` a bet or a fold."""

    name: str
    chips: str
    doing: str
    up: Cards
    you: bool
    folded: bool
    button: bool


class QuestionScene(Struct, kw_only=True):
    """It is answered with one of `choices`, each an answer, a label and a key, or else by `pick`.

    `story` has a line for each round of the hand so far.
    """

    heading: str
    rule: str
    about: str
    board: Cards
    grid: tuple[tuple[int | None, ...], ...]
    hands: list[Held]
    choices: list[tuple[str, str, str]]
    pick: AskCards | None = None
    seats: list[SeatLine] = []
    story: list[str] = []


class Judged(Struct):
    """`best` is the cards to leave undimmed."""

    best: Cards
    name: str
    won: bool


class MarkScene(Struct, kw_only=True):
    """`options` has the words of each way to play, and the coach's verdict on it."""

    right: bool
    verdict: str
    reason: str
    hands: list[Judged] = []
    options: list[tuple[str, str]] = []
    address: str = ""


def question_scene(kind: Kind, question: Question) -> QuestionScene:
    if isinstance(question, Puzzle):
        return _puzzle(question)
    with counting_in(question.unit):
        return _decision(kind, question)


def mark_scene(question: Question, answer: str, marked: Mark) -> MarkScene:
    if isinstance(question, Decision):
        with counting_in(question.unit):
            return _decision_mark(question, answer, marked)
    first, second = question.scores
    won = [question.answer in (place, "tie") for place in ("first", "second")]
    return MarkScene(
        right=marked.right,
        verdict=tr("Right!") if marked.right else tr("Not this time."),
        reason=f"{tr(_TRUTHS[question.answer])} {sentence(first.explain(second))}",
        hands=[
            Judged(score.cards if score.qualifies else (), capital(str(score)), wins)
            for score, wins in zip(question.scores, won, strict=True)
        ],
    )


def tally_text(progress: Progress, kind: str) -> str:
    tally, said = progress.drills.get(kind, Tally()), []
    counts = {name: numeral(getattr(tally, name)) for name in ("right", "asked", "run")}
    if tally.run >= _RUN_NAMED:
        said.append(tr("{right} of {asked} right, {run} in a row.", **counts))
    elif tally.asked:
        said.append(tr("{right} of {asked} right.", **counts))
    if tally.cost:
        cost = numeral(tally.cost, ",.1f")
        if table_stakes(games.game(KINDS[kind].game)).blinds:
            said.append(tr("The rest cost {cost} big blinds in all.", cost=cost))
        else:
            said.append(tr("The rest cost {cost} small bets in all.", cost=cost))
    names = topic_names()
    weak = [names[topic] for topic in dict.fromkeys(progress.misses[::-1]) if topic in names]
    if weak and KINDS[kind].has_puzzles:
        said.append(tr("Coming up more often: {topics}.", topics="; ".join(weak[:_TOPICS_NAMED])))
    return " ".join(said)


def _puzzle(puzzle: Puzzle) -> QuestionScene:
    view = puzzle.views[0]
    game, share = view.game, view.game.showdown[puzzle.share]
    down_matters = share.use == "down-cards" or game.own_wild == "lowest-down"
    fields = {"game": game, "winner": share_in_brief(game, share)}
    heading, brief = tr("Which hand wins?"), tr("In {game}, the pot goes to {winner}.", **fields)
    if game.showdown[1:]:
        heading = tr("Which hand wins the {share} half?", share=tr_data("game", share.name))
        brief = tr("In {game}, it goes to {winner}.", **fields)
    choices = [("first", tr("A wins"), "A"), ("second", tr("B wins"), "B")]
    choices += [("tie", tr("A tie"), "T")]
    if share.qualifier or share.ranking in SPADES:
        choices += [("neither", tr("hand|Neither"), "N")]
    return QuestionScene(
        heading=heading,
        rule=" ".join([brief, *unusual_in_judging(game, share, len(view.seats))]),
        about=felt_text(game, len(view.seats), view.wild),
        board=view.board,
        grid=_grid(view),
        hands=[_held(*one, down_matters) for one in zip(puzzle.views, puzzle.scores, strict=True)],
        choices=choices,
    )


def _decision(kind: Kind, decision: Decision) -> QuestionScene:

    view = decision.view
    voice = hand_scenes.commentator(view.names, view.seat)
    ask, moves = ask_in_hand(view, voice), drill.offered(kind, decision)
    pick = ask if isinstance(ask, AskCards) else None
    rule = [tr("{game}, {stakes}.", game=view.game, stakes=view.stakes)]
    if len(view.prizes) > 1 and len(view.seats) > 2:
        rule += [tr("The prizes are {prizes}.", prizes=listed(map(money, view.prizes)))]
    about = [tr("Pot: {amount}", amount=money(view.pot))]
    about += felt_text(view.game, len(view.seats), view.wild).splitlines()
    return QuestionScene(
        heading=pick.task if pick else tr("What do you do?"),
        rule=" ".join(rule),
        about="\n".join(about),
        board=view.shared,
        grid=_grid(view),
        hands=[_held(view, view.score, bool(view.me.up))],
        choices=[(str(move), in_words(view, move), str(at)) for at, move in enumerate(moves, 1)],
        pick=pick,
        seats=[_seat(view, at % len(view.seats)) for at in _from_the_dealers_left(view)],
        story=_story(view),
    )


def _decision_mark(decision: Decision, answer: str, marked: Mark) -> MarkScene:
    from pokernight.coach.advice import advise
    from pokernight.coach.wording import verdict

    view, advice = decision.view, advise(decision.view)
    chosen = in_words(view, parse_action(answer))
    said = [tr("You chose: {move}.", move=chosen)]
    if not marked.right:
        said += [marked.reason, tr("Better: {move}.", move=advice.suggestion)]
    elif chosen == advice.suggestion:
        said += [advice.reason]
    else:
        said += [tr("The coach's own choice: {move}.", move=advice.suggestion), advice.reason]
    if decision.played:
        said += [tr("At the table you chose: {move}.", move=in_words(view, decision.played))]
    cost = {"amount": rough_cost(marked.chips, marked.bets), "blinds": numeral(marked.bets, ",.1f")}
    if marked.right:
        mark = tr("Well played: that costs nothing.")
    elif view.stakes.blinds and marked.chips >= 1:
        mark = tr("That costs about {amount}, or {blinds} big blinds.", **cost)
    else:
        mark = tr("That costs about {amount}.", **cost)
    lit = advice.kept if view.legal and view.legal.choose else view.cards
    return MarkScene(
        right=marked.right,
        verdict=mark,
        reason=" ".join(said),
        hands=[Judged((*lit, *view.shared), capital(advice.holding), False)],
        options=[(option.words, verdict(option, advice)) for option in advice.options],
        address=decision.address,
    )


def _grid(view: View) -> tuple[tuple[int | None, ...], ...]:
    return view.game.grid if len(view.shared) == view.game.board_size else ()


def _held(view: View, score: Score | None, down_matters: bool) -> Held:
    wild = tuple(filter(score.is_wild, view.cards + view.shared)) if score else ()
    return Held(by_rank(view.cards), view.down if down_matters else (), wild)


def _from_the_dealers_left(view: View) -> range:
    return range(view.button + 1, view.button + 1 + len(view.seats))


def _seat(view: View, at: int) -> SeatLine:
    seat, you = view.seats[at], at == view.seat
    doing = tr("seat|Folded") if seat.folded else money(seat.bet) if seat.bet else ""
    chips = tr("seat|All in") if seat.all_in else money(seat.stack)
    name, up = tr("seat|You") if you else view.names[at], () if you else seat.up
    return SeatLine(name, chips, doing, up, you, seat.folded, at == view.button)


def _story(view: View) -> list[str]:
    """The seats show the cards and the folds, so it leaves out the deals and the antes."""
    voice = hand_scenes.commentator(view.names, view.seat)
    lines: list[list[str]] = [[]]
    for event in view.events:
        if isinstance(event, (events.Turned, events.Dealt)):
            lines.append([])
        if not isinstance(event, (events.Dealt, events.Posted)) and (said := voice.event(event)):
            lines[-1].append(said + "." * isinstance(event, events.Turned))
    return [" ".join(line) for line in lines if line]
