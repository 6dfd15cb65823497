from django.http import Http404, HttpRequest, HttpResponse


def change_terms(request: HttpRequest, **route: str) -> HttpResponse:
    raise Http404


def start_with_those_here(request: HttpRequest, **route: str) -> HttpResponse:
    raise Http404


def answer_roll_call(request: HttpRequest, **route: str) -> HttpResponse:
    raise Http404
