from django.http import Http404, HttpRequest, HttpResponse


def highlights(request: HttpRequest, code: str) -> HttpResponse:
    raise Http404
