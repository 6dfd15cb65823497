from django.http import Http404, HttpRequest, HttpResponse


def advice(request: HttpRequest, code: str) -> HttpResponse:
    raise Http404
