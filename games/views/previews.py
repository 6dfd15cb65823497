from django.http import Http404, HttpRequest, HttpResponse


def result_picture(request: HttpRequest, **route: str) -> HttpResponse:
    raise Http404


def invitation_picture(request: HttpRequest, **route: str) -> HttpResponse:
    raise Http404
