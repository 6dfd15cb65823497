"""The ASGI front, which waits for clients on an event loop to keep Django's few threads free.

Django's own ASGI handler would keep a thread and a database connection for each open stream.
"""
