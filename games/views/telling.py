from django.http import Http404, HttpRequest, HttpResponse


def tell_me(request: HttpRequest, **route: str) -> HttpResponse:
    raise Http404
