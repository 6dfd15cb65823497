"""Reading settings from the environment, or else from the settings file.

A wrong one is refused in one line that names it.
"""

import os
import re
import secrets
import shlex
import socket
import zoneinfo
from contextlib import suppress
from email.utils import parseaddr
from ipaddress import ip_address
from pathlib import Path
from typing import Any, NamedTuple, NoReturn
from urllib.parse import unquote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.utils.encoding import punycode
from yarl import URL

from . import settings_file

CHECKOUT = Path(__file__).resolve().parent.parent
# This variable is set for the processes that go by the address that `online` has saved.
ONLINE = "SECRET_PARTNERS_ONLINE"

_saved: dict[str, str] = {}


class _KeyShape(NamedTuple):
    random_bytes: int
    pattern: str
    in_words: str


KEYS = {
    "SECRET_KEY": _KeyShape(50, r"(?s).{32,}", "at least 32 random characters"),
    # For web push. Random bytes will do: a P-256 private key is nearly any number of this size.
    "VAPID_KEY": _KeyShape(32, r"(?a)[\w-]{43}=?", "32 bytes in URL-safe base64"),
}
_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465, "smtp+ssl": 465}
_IN_QUOTES = re.compile(r""""([^"]*)"|'([^']*)'|[“”]([^“”]*)[“”]|[‘’]([^‘’]*)[‘’]|«([^«»]*)»""")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")


def in_checkout() -> bool:
    """Whether this code runs from a checkout, and not from an installed package."""
    return (CHECKOUT / "manage.py").exists()


def command_line(*arguments: object) -> str:
    """Write a command of this program so that its host can paste it."""
    return shlex.join(["./run" if in_checkout() else "secret-partners", *map(str, arguments)])


def load_saved() -> None:
    """Take in the settings file, and for a site that is online, what follows from its address."""
    _saved.clear()
    _saved.update(settings_file.read(_data_path()))
    if is_online():
        _saved.update(SITE_URL=origin("ONLINE_URL"), HOST="127.0.0.1", TRUSTED_PROXIES="1")


def is_online() -> bool:
    return flag(ONLINE) and bool(text("ONLINE_URL"))


def online_marker() -> Path:
    """The file that exists if the site was last served by `online`."""
    return _data_path() / "served-online"


def text(name: str, default: str = "") -> str:
    """Read a setting without spaces or quotes around it. An empty one counts as unset."""
    return unquoted(as_written(name)) or default


def is_in_environment(name: str) -> bool:
    return bool(unquoted(os.environ.get(name, "")))


def as_written(name: str) -> str:
    return os.environ[name] if is_in_environment(name) else _saved.get(name, "")


def unquoted(value: str) -> str:
    """Take off the quotes and unseen marks that pasting, or `docker --env-file`, may leave."""
    value = _INVISIBLE.sub("", value)
    quoted = _IN_QUOTES.fullmatch(value.strip())
    return ("".join(quoted.groups("")) if quoted else value).strip()


def flag(name: str, *, default: bool = False) -> bool:
    """Read a yes or no."""
    value = text(name, str(default)).lower()
    if value not in ("0", "false", "no", "off", "1", "true", "yes", "on"):
        _refuse(name, "1 or 0")
    return value in ("1", "true", "yes", "on")


def choice(name: str, *choices: str) -> str:
    """Read one of these words. The first is the default."""
    value = text(name, choices[0]).lower()
    return value if value in choices else _refuse(name, " or ".join(choices))


def number(name: str, default: int, least: int, most: int) -> int:
    """Read a whole number within these bounds."""
    value = text(name, str(default))
    if not (value.isdecimal() and len(value) < 10 and least <= int(value) <= most):
        _refuse(name, f"a whole number from {least} to {most}")
    return int(value)


def url(name: str, schemes: tuple[str, ...], example: str, *, needs_host: bool = True) -> str:
    """Read an address with one of these schemes, which is given in lower case, or "" if unset."""
    if not (value := text(name)):
        return ""
    try:
        parts = urlsplit(value)
        # One of # / ? in a password ends the host early, and leaves the @ in what follows.
        is_cut = parts.netloc and "@" in parts.path + parts.query.partition("=")[0] + parts.fragment
        has_host = parts.hostname or not needs_host
        valid = parts.scheme in schemes and parts.port != 0 and has_host and not is_cut
    except ValueError:
        valid = False
    if not valid:
        escapes = ", with # / ? [ ] in a password written as %23 %2F %3F %5B %5D"
        _refuse(name, f"an address such as {example}{escapes if '@' in value else ''}")
    address, mark, query = value[len(parts.scheme) :].partition("?")
    return parts.scheme + re.sub(r"(?<=[^:/])/+$", "", address) + mark + query


def host() -> str:
    """Read HOST as an IP address, since the server takes no names."""
    try:
        name = text("HOST", "127.0.0.1").strip("[]")
        return str(ip_address(name)) if ":" in name else socket.gethostbyname(name)
    except (OSError, ValueError):
        _refuse("HOST", "an address of this machine with no port, such as 0.0.0.0")


def origins(name: str, default: str) -> list[str]:
    """Read a list of origins, separated by spaces or commas."""
    words = text(name, default).replace(",", " ").split()
    listed = [unquoted(word).rstrip("/").lower() for word in words]
    listed = [re.sub(r"^(https:.*):443$|^(http:.*):80$", r"\1\2", origin) for origin in listed]
    if not listed or not all(re.fullmatch(r"https?://[^/]+", origin) for origin in listed):
        _refuse(name, "origins such as https://example.org, separated by spaces")
    return listed


def sender(site_host: str) -> str:
    """Read EMAIL_FROM, which by default is an address at the site's own domain."""
    domain = site_host if _is_name(site_host) else "localhost"
    value = text("EMAIL_FROM", f"Secret Partners <table@{domain}>")
    if not is_mail_address(value):
        _refuse("EMAIL_FROM", 'table@example.org, or with a name "Kari, Ola" <table@example.org>')
    return value


def is_mail_address(value: str) -> bool:
    """Whether this is one address, with or without a name."""
    address = parseaddr(value)[1]
    return bool(re.fullmatch(r"[^@\s]+@([\w-]{1,63}\.)*[\w-]{1,63}", address)) and "\n" not in value


def mail_domain(site_host: str, sender: str) -> str:
    """The name that the site greets a mail server with. A strict one wants a whole domain."""
    for name in (site_host, parseaddr(sender)[1].rpartition("@")[2]):
        if _is_name(name) and "." in name:
            return punycode(name)
    return "[127.0.0.1]"


def _is_name(host: str) -> bool:
    return host[-1].isalpha() and ":" not in host


def is_loopback(host: str) -> bool:
    """Whether this name or address means the machine that uses it."""
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def site_url(host: str, port: int) -> str:
    """Read SITE_URL. By default it is where the server listens."""
    own_name = "localhost" if host in ("0.0.0.0", "::") else host_in_url(host)
    return origin("SITE_URL", f"http://{own_name}:{port}")


def origin(name: str, default: str = "") -> str:
    """Read a site's address, and give it as a browser would send it."""
    example = "https://cards.example.org"
    if not (value := url(name, ("http", "https"), example) or default):
        return ""
    try:
        address = URL(value)
    except ValueError:
        address = URL()
    # Django answers to no other names.
    if not re.fullmatch(r"([a-z0-9-]+\.)*[a-z0-9-]+|[a-f0-9]*:[a-f0-9.:]+", address.raw_host or ""):
        _refuse(name, "an address whose name is letters, digits and hyphens between dots")
    if address.path.strip("/") or address.query or address.user:
        _refuse(name, f"an address with no path, such as {example}")
    return str(address.origin())


def host_in_url(host: str) -> str:
    """A host as an address has it, which for IPv6 is in brackets."""
    return f"[{host}]" if ":" in host else host


def time_zone() -> str:
    """Read TIME_ZONE, in any case and with spaces for its underscores."""
    typed = text("TIME_ZONE", "UTC").strip("/").replace(" ", "_")
    with suppress(KeyError, ValueError, OSError):
        return zoneinfo.ZoneInfo(typed).key
    zones = {zone.lower(): zone for zone in zoneinfo.available_timezones()}
    return zones.get(typed.lower()) or _refuse("TIME_ZONE", "a zone such as Europe/Oslo")


def data_dir() -> Path:
    """Read DATA_DIR, and make the folder if it is missing."""
    folder = _data_path()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        _refuse("DATA_DIR", f"a folder that can be made and written to ({error.strerror})")
    return folder


def _data_path() -> Path:
    shared = Path(text("XDG_DATA_HOME", "~/.local/share"))
    default = CHECKOUT / "data" if in_checkout() else shared / "secret-partners"
    return Path(os.path.realpath(os.path.expanduser(text("DATA_DIR") or default)))


def database(folder: Path) -> dict[str, Any]:
    """Read DATABASE_URL into Django's settings. The default is SQLite in this folder."""
    schemes = ("postgres", "postgresql", "sqlite")
    address = url("DATABASE_URL", schemes, "postgres://user:password@host/name", needs_host=False)
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "db.sqlite3"}
    if address:
        config = environ.Env.db_url_config(address)
    if config["NAME"] in ("", ":memory:"):
        _refuse("DATABASE_URL", "an address that ends in the database's name")
    if not isinstance(config.setdefault("CONN_MAX_AGE", None), int | None):
        _refuse("DATABASE_URL", "an address whose conn_max_age is a number of seconds")
    if "sqlite" in config["ENGINE"]:
        # SQLite has no row locks: taking the write lock at BEGIN is what serialises moves.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL",
        }
    else:
        options = {"connect_timeout": 5}
        # Without this, after the server restarts, each kept connection would fail one request.
        config.setdefault("CONN_HEALTH_CHECKS", True)
        # Behind PgBouncer, a cursor's next rows may be asked of another connection.
        config.setdefault("DISABLE_SERVER_SIDE_CURSORS", True)
    return config | {"OPTIONS": options | config.get("OPTIONS", {})}


def redis_url() -> str:
    """Read REDIS_URL, or "" if it is unset."""
    address = url("REDIS_URL", ("redis", "rediss"), "redis://host:6379/0")
    if not re.fullmatch(r"/?[0-9]*", urlsplit(address).path):
        _refuse("REDIS_URL", "an address that ends in the database's number, such as /0")
    return address


def email() -> dict[str, Any]:
    """Read EMAIL_URL into Django's settings."""
    if not (address := url("EMAIL_URL", tuple(_MAIL_PORTS), "smtp://host:25")):
        return {"EMAIL_BACKEND": "config.mail.ConsoleBackend"}
    if urlsplit(address).query:
        _refuse("EMAIL_URL", "an address with no ?options. For TLS, use smtp+tls:// or smtps://")
    return mail_server(address)


def mail_server(address: str) -> dict[str, Any]:
    """Give Django's settings for the mail server at this address."""
    parts = urlsplit(address)
    port = parts.port or _MAIL_PORTS[parts.scheme]
    tls_from_the_start = parts.scheme in ("smtps", "smtp+ssl") or port == 465
    # Django would send a password over a plain connection, so one makes STARTTLS a must.
    needs_tls = parts.scheme == "smtp+tls" or bool(parts.password)
    return {
        "EMAIL_BACKEND": "config.mail.ServerBackend",
        "EMAIL_HOST": parts.hostname,
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_SSL": tls_from_the_start,
        "EMAIL_USE_TLS": needs_tls and not tls_from_the_start,
    }


def key(name: str, folder: Path) -> str:
    """Read one of the `KEYS`, or make one up. Only the start of a new site stores that."""
    return stored_key(name, folder) or secrets.token_urlsafe(KEYS[name].random_bytes)


def stored_key(name: str, folder: Path) -> str:
    """Read a key from the environment, or else from its file in this folder. Give "" for none."""
    shape, file = KEYS[name], folder / name.lower()
    if value := key_variable(name):
        if not re.fullmatch(shape.pattern, value):
            _refuse(name, f"{shape.in_words}, like the file DATA_DIR/{file.name}")
        return value
    try:
        value = file.read_text().strip()
    except (FileNotFoundError, UnicodeDecodeError):
        return ""
    except OSError as error:
        _refuse("DATA_DIR", f"a folder whose {file.name} can be read ({error.strerror})")
    # A spoilt file counts as a missing one, so that `restore` can replace it.
    return value if re.fullmatch(shape.pattern, value) else ""


def key_variable(name: str) -> str:
    """Read a key from the settings alone, and not from its own file."""
    # A site may have signed its links with the quotes as part of its SECRET_KEY.
    return as_written(name).strip() if name == "SECRET_KEY" and text(name) else text(name)


def _refuse(name: str, expected: str) -> NoReturn:
    # The value is left out: it may hold a password.
    is_saved = name in _saved and not is_in_environment(name)
    where = f" in {_data_path() / settings_file.FILE_NAME}" if is_saved else ""
    raise ImproperlyConfigured(f"{name}{where} must be {expected}.")
