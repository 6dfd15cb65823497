"""Django as a web process runs it, under either kind of server."""

import os
from threading import Thread

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = get_wsgi_application()

if settings.REDIS_URL:
    from games.services.heartbeat import beat_for_the_web

    Thread(target=beat_for_the_web, name="heartbeat", daemon=True).start()
