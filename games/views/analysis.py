from django.http import Http404, HttpRequest, HttpResponse


def analysis(request: HttpRequest, code: str) -> HttpResponse:
    raise Http404


def review(request: HttpRequest, code: str) -> HttpResponse:
    raise Http404
