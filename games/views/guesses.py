from django.http import Http404, HttpRequest, HttpResponse


def suspect(request: HttpRequest, code: str) -> HttpResponse:
    raise Http404
