"""The site's routes."""

from django.contrib import admin
from django.urls import include, path

from . import views

urlpatterns = [
    path("", include("games.urls")),
    path("", include("accounts.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
    path("healthz", views.healthz, name="healthz"),
    path("health", views.health, name="health"),
]
handler500 = views.server_error
