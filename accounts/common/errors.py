"""The refusals that services raise, each with the HTTP status that it is answered with."""

from django.utils.translation import gettext


class Refused(Exception):
    """Something that a person asked for can't be done. The text says why, in their language."""

    status = 409
    template = "refused.html"  # the page that shows it, unless a view has one of its own


class AlreadySo(Refused):
    """What was asked for is the case already, so nothing was done."""

    def __init__(self) -> None:
        super().__init__(gettext("Nothing changed: it was so already."))


class BadInput(Refused):
    status = 400


class NotAllowed(Refused):
    status = 403


class Gone(Refused):
    status = 404


class TooOften(Refused):
    status = 429


class SignInFirst(Exception):
    """Sends a visitor to sign in, from a page that `login_required` won't do for."""
