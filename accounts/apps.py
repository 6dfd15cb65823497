from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from .delivery import (
            destinations,  # noqa: F401 (a receiver, and composers)
            letters,  # noqa: F401 (a receiver, and composers)
        )
