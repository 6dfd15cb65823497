"""All waiting for clients, done on an event loop, so that Django's few threads only ever work.

Django's own ASGI handler would keep a thread and a database connection for each open stream.
"""
