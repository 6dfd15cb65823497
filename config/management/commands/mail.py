"""The `mail` command: ask for a mail server, send a test mail, and save the answers if it goes."""

import re
import smtplib
import socket
import ssl
from contextlib import suppress
from email.utils import parseaddr
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from yarl import URL

from config import environment, mail, settings_file
from config.ops import locks
from config.ops.asking import ask

_USUAL_PORT = 587
_LONGEST_ANSWER = 1000


class Command(BaseCommand):
    help = "Set up mail by answering a few questions. They are saved once a test mail has gone."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        if found := list(filter(environment.is_in_environment, ["EMAIL_URL", "EMAIL_FROM"])):
            raise CommandError(f"The environment would win over the answers. Unset {found[0]}.")
        self.stdout.write("Your mail provider gives these under “SMTP”. Many want an app password.")
        server = self._ask_for_server()
        user = _ask("User, or nothing if the server needs none:")
        password = _ask("Password:", is_secret=True) if user else ""
        sender = self._ask_for_address("Sender's address", user)
        recipient = self._ask_for_address("Send the test mail to", parseaddr(sender)[1])

        sign_in = f"{quote(user, safe='')}:{quote(password, safe='')}@" if user else ""
        # Ports 465 and 2465 speak TLS from the start. On others, a password brings STARTTLS.
        url = f"{'smtps' if server.endswith((':465', ':2465')) else 'smtp'}://{sign_in}{server}"
        if not parseaddr(sender)[0]:
            sender = f"Secret Partners <{parseaddr(sender)[1]}>"
        self.stdout.write(f"Sending through {server} …")
        _try_out(url, sender, recipient)
        settings_file.save(settings.DATA_DIR, {"EMAIL_URL": url, "EMAIL_FROM": sender})
        self.stdout.write(
            f"The server took a test mail for {recipient}, so the settings are saved. "
            "See that it arrives, and not as spam."
        )
        if locks.is_claimed():
            self.stdout.write("Restart the site. It then mails those who have given an address.")

    def _ask_for_server(self) -> str:
        while True:
            typed = _ask(
                f"Server, such as smtp.example.org, with :PORT unless it is {_USUAL_PORT}:"
            )
            with suppress(ValueError):
                server = URL("smtp://" + re.sub(r"^[\w+]+://|\s+(?=:)|(?<=:)\s+", "", typed))
                is_a_name = re.fullmatch(r"[\w.:-]+", server.raw_host or "")
                if is_a_name and not (server.user or server.path.strip("/")):
                    return f"{server.host_subcomponent}:{server.explicit_port or _USUAL_PORT}"
            self.stdout.write("That is no server's name.")

    def _ask_for_address(self, question: str, default: str) -> str:
        default = default if environment.is_mail_address(default) else ""
        while True:
            address = _ask(f"{question} [{default}]:" if default else f"{question}:") or default
            if environment.is_mail_address(address):
                return address
            self.stdout.write("That is no mail address.")


def _ask(question: str, *, is_secret: bool = False) -> str:
    answer = ask(question, is_secret=is_secret)
    if len(answer) > _LONGEST_ANSWER:
        raise CommandError(f"An answer can have {_LONGEST_ANSWER} characters. Nothing was saved.")
    return answer if is_secret else environment.unquoted(answer)


def _try_out(url: str, sender: str, recipient: str) -> None:
    """Send a test mail just as the site would with these settings."""
    tried = environment.mail_server(url) | {
        "DEFAULT_FROM_EMAIL": sender,
        "MAIL_DOMAIN": environment.mail_domain(settings.SITE_HOST, sender),
    }
    for name, value in tried.items():
        setattr(settings, name, value)
    try:
        mail.send_test(recipient)
    except (OSError, ValueError) as error:
        raise CommandError(f"Nothing was saved: {_explain(error)}") from None


def _explain(error: Exception) -> str:
    match error:
        case smtplib.SMTPAuthenticationError():
            return "the server refused the user or the password. It may want an app password."
        case smtplib.SMTPNotSupportedError():
            return f"{error} A password is sent only over TLS, so try port 587 or 465."
        case smtplib.SMTPResponseException(smtp_error=bytes(said)):
            return f"the server said “{' '.join(said.decode(errors='replace').split())}”."
        case smtplib.SMTPRecipientsRefused():
            return f"the server refused the test mail ({error})."
        case UnicodeEncodeError():
            return "the user and the password can hold only ASCII, so no æ, ø or å."
        case socket.gaierror():
            return "no server has that name. Check its spelling."
        case ssl.SSLError():
            return f"the server's TLS failed ({error}). Check its name and port."
    return (
        f"the server did not answer ({error}). Check its port. Some networks block 587 and 465, "
        "and many providers also listen on 2525."
    )
