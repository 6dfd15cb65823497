"""What a reviewed decision teaches, as one sentence to use next time.

Each is given only where the better option follows it, and the worse one does not.
"""

from django.utils.translation import gettext as _

from games.presenters.table.stakes import stake_of
from games.rules.cards import Card
from games.rules.moves import Action, Option
from games.rules.trick import Play, share_of_top
from games.rules.view import SeatView


def tip_for(view: SeatView, better: Option, worse: Option) -> str:
    if isinstance(better, Card) and isinstance(worse, Card):
        return _about_cards(view, better, worse)
    assert isinstance(better, int)
    assert isinstance(worse, int)
    return _about_seats(view, better, worse)


def _about_cards(view: SeatView, better: Card, worse: Card) -> str:
    is_last = len(view.yet_to_play) == 1

    def our_share(*cards: Card) -> float:
        plays = [*view.plays, *(Play(view.seat or 0, card) for card in cards)]
        return share_of_top(plays, view.suit, is_over=is_last)

    def points_of_the_helped(card: Card) -> int | None:
        stake = stake_of(view, card)
        return view.scores[stake.suit] if stake and not stake.is_ours else None

    if our_share(better) > our_share(worse):
        if our_share(worse) < our_share():
            return _(
                "When your suit is doing well in a trick, play a card that doesn’t disturb it."
            )
        return _(
            "When a card can get your suit into the highest war, or win it the trick, play it."
        )
    helped, helped_worse = points_of_the_helped(better), points_of_the_helped(worse)
    if helped_worse is not None and (helped is None or helped < helped_worse):
        return _(
            "Before you play, see which rival your card would help, and how many points they have."
        )
    if worse.suit == view.suit != better.suit:
        return _("When your own suit can’t gain, throw a rival’s card and save yours for later.")
    if better.suit == view.suit != worse.suit and not is_last:
        return _("Play your own suit early in a trick, where a later card may match it.")
    if better.rank < worse.rank:
        return _("Keep a high card until it can make the highest war.")
    return _("Look at the ranks that are down: a match starts a war that can stop a rival.")


def _about_seats(view: SeatView, better: int, worse: int) -> str:
    assert view.decision
    good, bad = view.fights_for(better), view.fights_for(worse)
    if view.decision.action is Action.REMOVE:
        if bad == view.suit != good:
            return _("Remove a rival’s card, never one of your own suit, whoever played it.")
        if view.war and dict(view.war.throw).get(worse) == 3:
            return _("Don’t remove a card that has rolled a 3, since it leaves anyway.")
        if view.scores[good] > view.scores[bad]:
            return _("Remove the rival with the most points.")
    elif good == view.suit != bad:
        return _("Crown or add a card of your own suit when you can, whoever played it.")
    elif view.scores[good] < view.scores[bad]:
        return _("If you must help a rival, help the one with the fewest points.")
    return _("In a war, think of who played a card too: they may roll again, or lead next.")
