from django.apps import AppConfig
from django.contrib.auth import user_logged_out


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from .delivery.destinations import forget_device

        user_logged_out.connect(forget_device)
