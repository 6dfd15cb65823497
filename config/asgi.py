"""The ASGI application that the web server loads: the front, with Django behind it."""

from . import web
from .front.application import Front

application = Front(web.application)
