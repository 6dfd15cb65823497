from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from . import destinations, letters  # noqa: F401 (a receiver, and composers)
