"""A proxy on loopback that can hold event streams back, as one that buffers answers does."""

import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class BufferingProxy(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, site_port):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.site_port = site_port
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.is_buffering = True
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


class _Connection(BaseRequestHandler):
    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.site_port)) as site:
            threading.Thread(target=self._pass_requests, args=[site], daemon=True).start()
            is_stream = False
            with suppress(OSError):
                while chunk := site.recv(65536):
                    is_stream = is_stream or b"content-type: text/event-stream" in chunk
                    if not (is_stream and self.server.is_buffering):
                        self.request.sendall(chunk)

    def _pass_requests(self, site):
        with suppress(OSError):
            while chunk := self.request.recv(65536):
                site.sendall(chunk)
        with suppress(OSError):
            site.shutdown(socket.SHUT_RDWR)
