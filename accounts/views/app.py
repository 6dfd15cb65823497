"""What lets the site be installed on a phone."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    app = {
        "name": "Secret Partners",
        "short_name": "Partners",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#faf6ee",
        "theme_color": "#14432f",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the service worker from the root, since it controls only the paths below its own."""
    return render(request, "service-worker.js", content_type="text/javascript")
