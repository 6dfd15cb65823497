"""A real SMTP server on loopback."""

import asyncio
import email
import email.policy
import re
import time
from typing import NamedTuple

from aiosmtpd.controller import Controller

from .programs import free_port


class Mail(NamedTuple):
    to: str
    raw: bytes
    received: float

    @property
    def message(self):
        return email.message_from_bytes(self.raw, policy=email.policy.default)

    @property
    def subject(self):
        return str(self.message["Subject"])

    @property
    def text(self):
        return self.message.get_body(["plain"]).get_content()

    @property
    def html(self):
        return self.message.get_body(["html"]).get_content()

    @property
    def link(self):
        return re.search(r"https?://\S+", self.text)[0]


class MailServer:
    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.mails = []
        # Replies to give instead of 250, by stage: "MAIL", "RCPT" or "DATA".
        self.refuse = {}
        self.hang = False
        self.hanging = 0
        self._controller = None

    def start(self):
        self._controller = Controller(self, "127.0.0.1", self.port, ready_timeout=30)
        self._controller.start()
        return self

    def stop(self):
        self.hang = False
        if self._controller:
            self._controller.stop()
            self._controller = None

    kill = stop

    def to(self, address):
        return [mail for mail in self.mails if mail.to == address]

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return self.refuse.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refuse.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if self.hang:
            self.hanging += 1
            while self.hang:
                await asyncio.sleep(0.02)
            return "451 Gave up"
        if "DATA" not in self.refuse:
            self.mails.append(Mail(envelope.rcpt_tos[0], envelope.content, time.monotonic()))
        return self.refuse.get("DATA", "250 OK")
