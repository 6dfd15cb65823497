"""A push service and a chat's webhook on loopback. Pushes are verified and decrypted."""

import base64
import json
import os
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple

import http_ece
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils


def encode(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decode(text):
    return base64.urlsafe_b64decode(text + "==")


class Post(NamedTuple):
    path: str
    headers: Any
    payload: dict
    size: int
    received: float


class WebService:
    def __init__(self):
        self.posts = []
        self.requests = 0
        # The status, headers and body to answer with.
        self.answer = (201, {}, b"")
        self.hang = False
        self.site_key = None
        self._devices = {}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.service = self
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self.hang = False
        self._server.shutdown()
        self._server.server_close()

    def subscribe(self):
        """What a browser would post to the site."""
        key = ec.generate_private_key(ec.SECP256R1())
        secret = os.urandom(16)
        path = f"/push/{len(self._devices)}"
        self._devices[path] = key, secret
        point = key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        return {"endpoint": self.origin + path, "p256dh": encode(point), "auth": encode(secret)}

    def read(self, path, headers, body):
        if path not in self._devices:
            return json.loads(body)
        self._check_signature(headers["Authorization"])
        assert headers["Content-Encoding"] == "aes128gcm"
        key, secret = self._devices[path]
        return json.loads(http_ece.decrypt(body, private_key=key, auth_secret=secret))

    def _check_signature(self, authorization):
        parts = dict(
            p.strip().split("=", 1) for p in authorization.removeprefix("vapid").split(",")
        )
        signed, _, signature = parts["t"].rpartition(".")
        r, s = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
        key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decode(parts["k"]))
        key.verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
        claims = json.loads(decode(signed.split(".")[1]))
        assert claims["aud"] == self.origin
        assert claims["sub"].startswith("mailto:")
        assert 0 < claims["exp"] - time.time() <= 86400
        self.site_key = parts["k"]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server.service
        body = self.rfile.read(int(self.headers["Content-Length"]))
        service.requests += 1
        if service.hang:
            while service.hang:
                time.sleep(0.02)
            return
        status, headers, reply = service.answer
        if status < 300:
            payload = service.read(self.path, self.headers, body)
            service.posts.append(
                Post(self.path, self.headers, payload, len(body), time.monotonic())
            )
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(reply)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *args):
        pass
