from django.apps import AppConfig
from django.conf import settings
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import post_migrate, post_save


class GamesConfig(AppConfig):
    name = "games"
    default = True

    def ready(self) -> None:
        from games.services.people.renaming import follow_name

        from .admin.moderators import make_moderator_group

        post_migrate.connect(make_moderator_group, sender=self)
        post_save.connect(follow_name, sender=settings.AUTH_USER_MODEL)
        if settings.REDIS_URL:
            from .services.changes import game_changed
            from .streams.relay import publish_change

            game_changed.connect(publish_change)


class AdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "games.admin_site.AdminSite"
