"""The page that says what the site stores, and for how long."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.utils.translation import gettext as _

from games.models.retention import KEEP_DELIVERIES, KEEP_LATEST_PRACTICE, KEEP_STRANGERS


@dataclass(frozen=True)
class PrivacyPage:
    stored: list[tuple[str, str]]  # what, and for how long
    contact: str


def privacy_page() -> PrivacyPage:
    limits = {
        "strangers": KEEP_STRANGERS.days,
        "deliveries": KEEP_DELIVERIES.days,
        "sign_in": timedelta(seconds=settings.SESSION_COOKIE_AGE).days,
        "practice": KEEP_LATEST_PRACTICE,
        "backups": settings.DAILY_BACKUPS,
        "copies": settings.KEPT_COPY_DAYS,
    }
    stored = [
        (
            _("Your name and settings, any email address, and a hash of any password"),
            _(
                "Until you delete your account. With no seat and no address, "
                "for %(strangers)d days."
            ),
        ),
        (
            _("Your games: every card, die and message"),
            _(
                "For good, since they are the others’ games too. Deleting your account takes your "
                "name off them, but leaves what you wrote in their chat."
            ),
        ),
        (
            _("Your practice games"),
            _("The latest %(practice)d that you finish, and any that you share."),
        ),
        (
            _("Your groups, your results in their seasons, and requests for a place"),
            _("For good. Deleting your account takes your name off them."),
        ),
        (_("Your notes, guesses and plans"), _("Until you leave the seat or delete your account.")),
        (_("The devices that get your push"), _("Until you remove them, or sign out there.")),
        (_("Which notices were sent to you"), _("For %(deliveries)d days.")),
        (
            _("Your network’s address, to limit abuse"),
            _("For a few hours."),
        ),
        (
            _("Cookies for your sign-in, forms, language, time zone and hidden secrets"),
            _("For up to %(sign_in)d days after your last visit."),
        ),
        (
            _("What has been deleted, in the site’s backups"),
            _(
                "Until the site has made %(backups)d more, which it does once on each day that it "
                "runs. If it is upgraded or repaired meanwhile, for %(copies)d days after that."
            ),
        ),
    ]
    return PrivacyPage([(what, how_long % limits) for what, how_long in stored], settings.CONTACT)
