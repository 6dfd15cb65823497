"""Django as a WSGI application. Served without `config.asgi`, open tabs poll for changes."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = get_wsgi_application()
