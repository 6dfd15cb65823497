"""The site for another WSGI server. Served so, open tabs poll for changes."""

from .web import application as application

# isort: split
from .ops import startup

startup.prepare()
