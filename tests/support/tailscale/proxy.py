"""The stand-in's TLS proxy, which sets the headers that Funnel does, and holds nothing back."""

import socket
import ssl
import threading
from contextlib import suppress
from http.client import parse_headers
from socketserver import StreamRequestHandler, ThreadingTCPServer

_REPLACED = ("x-forwarded-for", "x-forwarded-proto", "tailscale-funnel-request", "connection")


class _Server(ThreadingTCPServer):
    daemon_threads = allow_reuse_address = True
    request_queue_size = 64


def start(certificate, port, site_port, *, is_outside):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    added = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "100.64.0.1", "Connection": "close"}
    if is_outside:
        added |= {"X-Forwarded-For": "203.0.113.7", "Tailscale-Funnel-Request": "?1"}

    class Request(StreamRequestHandler):
        def handle(self):
            with suppress(OSError):
                self.pass_on()

        def pass_on(self):
            if not (first_line := self.rfile.readline()):
                return
            headers = parse_headers(self.rfile)
            body = self.rfile.read(int(headers.get("Content-Length", 0)))
            kept = [pair for pair in headers.items() if pair[0].lower() not in _REPLACED]
            head = "".join(f"{name}: {value}\r\n" for name, value in [*kept, *added.items()])
            with socket.create_connection(("127.0.0.1", site_port)) as site:
                site.sendall(first_line + head.encode("latin-1") + b"\r\n" + body)
                while chunk := site.recv(65536):
                    self.wfile.write(chunk)

    server = _Server(("127.0.0.1", port), Request)
    server.socket = context.wrap_socket(
        server.socket, server_side=True, do_handshake_on_connect=False
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
