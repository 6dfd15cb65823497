"""What a picture says, already in its language. Equal contents give the same picture."""

from typing import NamedTuple

WIDTH = 1200
HEIGHT = 630


class InvitationPicture(NamedTuple):
    greeting: str
    title: str
    company: str
    terms: str


class TeamLine(NamedTuple):
    suit: str
    names: str
    points: int


class ResultPicture(NamedTuple):
    title: str
    verdict: str
    teams: tuple[TeamLine, ...]  # the winners first
    headline: str


Picture = InvitationPicture | ResultPicture
