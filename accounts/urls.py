"""The routes for signing in, settings and notices."""

from django.urls import path

from .views import app, notices, settings, sign_in

urlpatterns = [
    path("p/<token>/", sign_in.personal_link, name="personal_link"),
    path("p/<token>/<path:path>", sign_in.personal_link, name="personal_link_to"),
    path("link/", sign_in.mail_link, name="mail_link"),
    path("code/", sign_in.enter_code, name="enter_code"),
    path("confirm/<token>/", sign_in.confirm_mailbox, name="confirm_mailbox"),
    path("unsubscribe/<token>/", sign_in.unsubscribe, name="unsubscribe"),
    path("first-admin/<token>/", sign_in.make_first_admin, name="first_admin"),
    path("me/account/", sign_in.make_account, name="make_account"),
    path("me/account/confirm/<token>/", sign_in.finish_account, name="finish_account"),
    path("me/", settings.settings, name="settings"),
    path("me/look/", settings.set_look, name="set_look"),
    path("me/revoke/", settings.revoke_link, name="revoke_link"),
    path("me/carry-on/", sign_in.carry_on, name="carry_on"),
    path("me/code/", settings.show_code, name="show_code"),
    path("language/", settings.set_language, name="set_language"),
    path("me/notices/", notices.notices, name="notices"),
    path("me/notices/email/", notices.set_mailbox, name="set_mailbox"),
    path("me/notices/test/", notices.send_test, name="send_test"),
    path("me/devices/", notices.devices, name="devices"),
    path("me/devices/<int:pk>/remove/", notices.remove_device, name="remove_device"),
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("service-worker.js", app.service_worker, name="service_worker"),
]
