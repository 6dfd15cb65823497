"""Settings read from the environment. A wrong one is refused in one line that names it."""

import os
import re
import secrets
import socket
import tempfile
import zoneinfo
from email.utils import parseaddr
from ipaddress import ip_address
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from yarl import URL

CHECKOUT = Path(__file__).resolve().parent.parent


def in_checkout() -> bool:
    """Whether this code runs from a checkout, and not from an installed package."""
    return (CHECKOUT / "manage.py").exists()


def text(name: str, default: str = "") -> str:
    """Read a variable without its surrounding spaces. An empty one counts as unset."""
    return os.environ.get(name, "").strip() or default


def flag(name: str) -> bool:
    """Read a yes or no, which is no if unset."""
    value = text(name, "0").lower()
    if value not in ("0", "false", "no", "off", "1", "true", "yes", "on"):
        _refuse(name, "1 or 0")
    return value in ("1", "true", "yes", "on")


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
    return parts.scheme + value[len(parts.scheme) :]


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
    listed = [origin.rstrip("/").lower() for origin in words]
    if not listed or not all(re.fullmatch(r"https?://[^/]+", origin) for origin in listed):
        _refuse(name, "origins such as https://example.org, separated by spaces")
    return listed


def sender(site_host: str) -> str:
    """Read EMAIL_FROM, which by default is an address at the site's own domain."""
    is_name = site_host[-1].isalpha() and ":" not in site_host
    domain = site_host if is_name else "localhost"
    value = text("EMAIL_FROM", f"Secret Partners <table@{domain}>")
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(value)[1]) or "\n" in value:
        _refuse("EMAIL_FROM", "an address such as table@example.org")
    return value


def site_url(host: str, port: int) -> str:
    """Read SITE_URL as a browser would send it. By default it is where the server listens."""
    example = "https://cards.example.org"
    own_name = "localhost" if host in ("0.0.0.0", "::") else host_in_url(host)
    default = f"http://{own_name}:{port}"
    try:
        address = URL(url("SITE_URL", ("http", "https"), example) or default)
    except ValueError:
        address = URL()
    # Django answers to no other names.
    if not re.fullmatch(r"([a-z0-9-]+\.)*[a-z0-9-]+|[a-f0-9]*:[a-f0-9.:]+", address.raw_host or ""):
        _refuse("SITE_URL", "an address whose name is letters, digits and hyphens between dots")
    if address.path.strip("/") or address.query or address.user:
        _refuse("SITE_URL", f"an address with no path, such as {example}")
    return str(address.origin())


def host_in_url(host: str) -> str:
    """A host as an address has it, which for IPv6 is in brackets."""
    return f"[{host}]" if ":" in host else host


def time_zone() -> str:
    try:
        return zoneinfo.ZoneInfo(text("TIME_ZONE", "UTC")).key
    except (KeyError, ValueError, OSError):
        _refuse("TIME_ZONE", "a zone such as Europe/Oslo")


def data_dir() -> Path:
    """Read DATA_DIR, and make the folder if it is missing."""
    shared = Path(text("XDG_DATA_HOME", "~/.local/share"))
    default = CHECKOUT / "data" if in_checkout() else shared / "secret-partners"
    folder = Path(os.path.realpath(os.path.expanduser(text("DATA_DIR") or default)))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        _refuse("DATA_DIR", f"a folder that can be made and written to ({error.strerror})")
    return folder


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
    """Read EMAIL_URL into Django's settings. Without it, mail is printed."""
    schemes = ("smtp", "smtps", "smtp+tls", "smtp+ssl")
    if address := url("EMAIL_URL", schemes, "smtp://host:25"):
        # django-environ reads smtps as STARTTLS, but everywhere else it means TLS from the start.
        config = environ.Env.email_url_config(address.replace("smtps:", "smtp+ssl:", 1))
        return {**config, "EMAIL_PORT": config["EMAIL_PORT"] or _usual_mail_port(config)}
    return {"EMAIL_BACKEND": "config.console_mail.EmailBackend"}


def _usual_mail_port(config: dict[str, Any]) -> int:
    if config.get("EMAIL_USE_SSL"):
        return 465
    if config.get("EMAIL_USE_TLS"):
        return 587
    return 25


def secret_key(folder: Path) -> str:
    """Read SECRET_KEY, or else the key in this folder, which is made on first use."""
    key = text("SECRET_KEY") or _stored_key(folder / "secret_key", size=50)
    if len(key) < 32:
        _refuse("SECRET_KEY", "at least 32 random characters, like the file DATA_DIR/secret_key")
    return key


def vapid_key(folder: Path) -> str:
    """Read VAPID_KEY for web push, or else the key in this folder, made on first use.

    Random bytes will do: a P-256 private key is any number of this size, bar a vanishing few.
    """
    key = text("VAPID_KEY") or _stored_key(folder / "vapid_key", size=32)
    if not re.fullmatch(r"[\w-]{43}=?", key, re.ASCII):
        _refuse("VAPID_KEY", "32 bytes in URL-safe base64, like the file DATA_DIR/vapid_key")
    return key


def _stored_key(path: Path, size: int) -> str:
    """Read the key in this file, after making one of `size` random bytes if there is none."""
    try:
        if not path.exists():
            # Linking a finished file into place gives processes that start together the same key.
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
                print(secrets.token_urlsafe(size), file=draft, flush=True)
                os.fsync(draft.fileno())
                os.link(draft.name, path)
    except FileExistsError:
        pass
    except OSError as error:
        _refuse("DATA_DIR", f"a folder that can be written to ({error.strerror})")
    try:
        return path.read_text().strip()
    except OSError as error:
        _refuse("DATA_DIR", f"a folder whose {path.name} can be read ({error.strerror})")
    except UnicodeDecodeError:
        _refuse("DATA_DIR", f"a folder whose {path.name} is text")


def _refuse(name: str, expected: str) -> NoReturn:
    # The value is left out: it may hold a password.
    raise ImproperlyConfigured(f"{name} must be {expected}.")
