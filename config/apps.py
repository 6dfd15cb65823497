from django.apps import AppConfig
from django.contrib.staticfiles import apps as staticfiles


class SiteConfig(AppConfig):
    name = "config"
    default = True

    def ready(self) -> None:
        from . import celery  # noqa: F401 (every process wakes tasks through this app)


class StaticFilesConfig(staticfiles.StaticFilesConfig):
    default = False
    # htmx's extensions are not used, and one has an import that `storage.py` could not follow.
    ignore_patterns = [*staticfiles.StaticFilesConfig.ignore_patterns, "django_htmx/ext/*"]
