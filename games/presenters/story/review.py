"""My review: one decision at a time, which I can try again before I am shown."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from games import words
from games.models import Analysis
from games.presenters.game import Points
from games.presenters.paths import game_path
from games.presenters.table.advice import explained
from games.presenters.table.stakes import effect_of_card, effect_of_choice
from games.presenters.visit import Visit
from games.rules.cards import Card
from games.rules.engine import replay
from games.rules.moves import Action, Option
from games.rules.record import Record, write_value
from games.rules.view import SeatView, view_of
from games.selectors.analysis import analysis_of, was_planned
from games.selectors.state import record_of
from games.story.findings import Finding, Grade

from .analysis import AnalysisProgress, analysis_progress
from .tips import tip_for


class CardDown(NamedTuple):
    name: str
    card: Card
    is_ours: bool  # played by me or a partner
    face: int  # of its die, in a war
    is_out: bool


class Possibility(NamedTuple):
    """Something that I could have chosen: a card, or a seat with its card or team."""

    value: str
    card: Card | None
    name: str
    suit: str
    effect: str
    is_partner: bool = False


@dataclass(frozen=True)
class Answer:
    mine: Possibility
    advice: Possibility
    other: Possibility
    retried: Possibility | None
    grade: Grade
    agreed: bool
    was_planned: bool
    reason: str  # for the advice
    chance: int  # per cent
    other_chance: int

    @property
    def difference(self) -> int:
        return abs(self.chance - self.other_chance)


@dataclass(frozen=True)
class Question:
    number: int  # from 1
    trick: int | None  # None in the final war
    action: Action
    suit: str
    score: tuple[Points, ...]
    cards_down: list[CardDown]
    to_play_after: int
    possibilities: list[Possibility]
    replay_path: str
    answer: Answer | None


@dataclass(frozen=True)
class ReviewPage:
    progress: AnalysisProgress | None = None  # until it is ready
    questions: int = 0
    question: Question | None = None
    tip: str = ""  # from the decision that teaches most
    has_weighed: bool = False
    is_outdated: bool = False

    @property
    def is_at_the_end(self) -> bool:
        question = self.question
        return not question or (bool(question.answer) and question.number == self.questions)


def review_page(visit: Visit, number: int, pick: str | None) -> ReviewPage:
    """The decision with this number. With a `pick`, even an empty one, it has its answer."""
    analysis = analysis_of(visit.game)
    seat = str(visit.own_seat.number)
    if not analysis or (seat not in analysis.reviews and analysis.state != Analysis.State.DONE):
        return ReviewPage(analysis_progress(analysis))
    found = [Finding(**stored) for stored in analysis.reviews.get(seat, [])]
    findings = [one for one in found if one.grade is not Grade.CLOSE]
    page = ReviewPage(has_weighed=bool(found), is_outdated=analysis.is_outdated)
    if not findings:
        return page
    record = record_of(visit.game, visit.seats)
    number = min(max(number, 1), len(findings))
    return replace(
        page,
        questions=len(findings),
        question=_question(visit, record, number, findings[number - 1], pick),
        tip=_tip(record, max(findings, key=lambda one: one.weight)),
    )


def _view_before(record: Record, index: int) -> SeatView:
    state, _events = next(islice(replay(record.deal, record.moves), index, None))
    return view_of(state, record.moves[index].seat)


def _option_in(view: SeatView, written: Any) -> Option:
    assert view.decision
    return next(option for option in view.decision.options if write_value(option) == written)


def _tip(record: Record, finding: Finding) -> str:
    view = _view_before(record, finding.move)
    mine = _option_in(view, write_value(record.moves[finding.move].value))
    other = _option_in(view, finding.other)
    better, worse = (other, mine) if finding.grade is Grade.MISTAKE else (mine, other)
    return tip_for(view, better, worse)


def _question(
    visit: Visit, record: Record, number: int, finding: Finding, pick: str | None
) -> Question:
    move = record.moves[finding.move]
    view = _view_before(record, finding.move)
    assert view.suit
    assert view.decision
    names = visit.roster.at(finding.move)
    possible = {option: _possibility(view, names, option) for option in view.decision.options}
    answer = Answer(
        mine=possible[_option_in(view, write_value(move.value))],
        advice=possible[_option_in(view, finding.advice)],
        other=possible[_option_in(view, finding.other)],
        retried=next((one for one in possible.values() if one.value == pick), None),
        grade=finding.grade,
        agreed=finding.agreed,
        was_planned=was_planned(visit.game, finding.move),
        reason=explained(view, names, _option_in(view, finding.advice)).reason,
        chance=words.percent(finding.chance),
        other_chance=words.percent(finding.other_chance),
    )
    return Question(
        number=number,
        trick=None if view.teams else len(view.tricks) + 1,
        action=move.action,
        suit=view.suit,
        score=tuple(Points(suit, total, suit == view.suit) for suit, total in view.scores.items()),
        cards_down=_cards_down(view, names),
        to_play_after=len(view.yet_to_play[1:]),
        possibilities=list(possible.values()),
        replay_path=game_path("replay", visit.game.code, at=finding.move, eyes=move.seat),
        answer=None if pick is None else answer,
    )


def _possibility(view: SeatView, names: tuple[str, ...], option: Option) -> Possibility:
    if isinstance(option, Card):
        return Possibility(str(option), option, "", option.suit, effect_of_card(view, option))
    card = dict(view.plays).get(option)
    effect = effect_of_choice(view, option)
    suit = view.fights_for(option)
    return Possibility(str(option), card, names[option], suit, effect, option in view.partners)


def _cards_down(view: SeatView, names: tuple[str, ...]) -> list[CardDown]:
    war = view.war
    faces = dict(war.throw) if war else {}
    return [
        CardDown(
            name=names[seat],
            card=card,
            is_ours=seat == view.seat or seat in view.partners,
            face=faces.get(seat, 0),
            is_out=bool(war and seat not in war.seats),
        )
        for seat, card in view.plays
    ]
