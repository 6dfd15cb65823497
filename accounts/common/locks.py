"""Locking a person, so that they aren't deleted or blocked while something is given to them."""

from django.utils.translation import gettext as _

from accounts.models import User

from .errors import Refused


def hold_person(user: User) -> User:
    """Lock a person's row until the transaction ends, and give it as stored.

    Deleting, merging and blocking take the same lock. So they either see what this transaction
    gives the person, or came first, and then this is refused.
    """
    stored = User.objects.lock(user)
    if not (stored and stored.is_active):
        raise Refused(_("That account has been deleted or blocked."))
    return stored
