"""The keys of a game's and a group's links, as they are now."""

from games.models import Link
from games.selectors.links import key_of
from games.services.groups import hand_overs


def link_key(group):
    return key_of(group, Link.Purpose.GROUP)


def invite_key(game):
    """What a lobby's host passes on: for a group's first game, the group's link."""
    return link_key(game.group) if game.number == 1 else key_of(game, Link.Purpose.INVITATION)


def spectator_key(game):
    return key_of(game, Link.Purpose.SPECTATOR)


def screen_key(game):
    return key_of(game, Link.Purpose.SCREEN)


def share_key(game):
    return key_of(game, Link.Purpose.RESULT)


def seat_key(game, number):
    return game.links.working().get(purpose=Link.Purpose.SEAT, seat=number).key


def offer(game, by, number):
    """The link that gives a seat to a substitute."""
    return hand_overs.offer_seat(game, by, number, to_its_holder=False)
