"""The pages that list my games or a group's, and that `js/live-page.js` keeps current."""

from django.views.decorators.http import etag

from accounts.common.http import SignedInRequest
from games.selectors.streams import list_versions


def _version(request: SignedInRequest, **_route: str) -> str:
    # It is read before the page is, so that a change in between is not missed.
    version = list_versions([request.user.pk])[request.user.pk]
    request.list_version = version  # type: ignore[attr-defined]
    return version


# Gives the page its version, and answers 304 to one that has it already.
live_list = etag(_version)
