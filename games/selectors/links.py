"""The links that work, and their keys."""

from games.models import Game, Group, Link
from games.models.link import LinkQuerySet


def of(owner: Game | Group, purpose: Link.Purpose) -> LinkQuerySet:
    """A game's or a group's working links with this purpose. Only seats have several at once."""
    links = Link.objects.filter(purpose=purpose).working()
    return links.filter(game=owner) if isinstance(owner, Game) else links.filter(group=owner)


def key_of(owner: Game | Group, purpose: Link.Purpose) -> str:
    return of(owner, purpose).values_list("key", flat=True).first() or ""


def sharing_keys_with(screens: LinkQuerySet) -> LinkQuerySet:
    """The working rows of these screens, for all the games that they have shown."""
    return Link.objects.filter(key__in=list(screens.values_list("key", flat=True))).working()


def may_follow(key: str, rematch: Game) -> bool:
    """Whether a screen may go on to this game: it must be open, and have no other screen."""
    current = key_of(rematch, Link.Purpose.SCREEN)
    was_turned_off = not current and rematch.links.filter(key=key).exists()
    return current == key or (rematch.is_open and not current and not was_turned_off)


def to_seats_in(group: Group) -> LinkQuerySet:
    """The links that offer a seat in one of the group's games."""
    return Link.objects.filter(purpose=Link.Purpose.SEAT, game__group=group).working()
