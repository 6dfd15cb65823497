from django.http import Http404, HttpRequest, HttpResponse


def share_nudge(request: HttpRequest, **route: str) -> HttpResponse:
    raise Http404
