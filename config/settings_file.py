"""The private file in DATA_DIR that keeps what the host has chosen, as lines of NAME=value."""

from collections.abc import Mapping
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from . import scratch_files

FILE_NAME = "settings.env"
# Every setting but DATA_DIR, which says where the file is.
NAMES = (
    *("HOST", "PORT", "SITE_URL", "TRUSTED_PROXIES", "WEB_WORKERS", "FRIENDS_ONLY"),
    *("ONLINE_URL", "ONLINE_BY", "HTTP_PORT", "ACME_CA"),
    *("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "EMAIL_FROM", "NOTICE_DELAY"),
    *("SECRET_KEY", "VAPID_KEY", "PUSH_ORIGINS", "DISCORD_ORIGINS", "SLACK_ORIGINS"),
    *("CONTACT", "TIME_ZONE", "DEBUG"),
)
_HEADING = "# Settings for Secret Partners, which docs/hosting.md describes. The environment wins."


def read(folder: Path) -> dict[str, str]:
    """Read the folder's settings. A line that is none is refused, since it may be a typo."""
    values = {}
    for number, line in enumerate(_lines(folder), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if "=" not in line or _name_in(line) not in NAMES:
            # The line itself is left out: it may hold a password.
            raise ImproperlyConfigured(
                f"Line {number} of {folder / FILE_NAME} must be NAME=value, "
                f"with one of the names {', '.join(sorted(NAMES))}."
            )
        values[_name_in(line)] = line.partition("=")[2]
    return values


def save(folder: Path, values: Mapping[str, str]) -> None:
    """Store these settings, and keep the file's other lines as they are."""
    lines = [line for line in _lines(folder) or [_HEADING] if _name_in(line) not in values]
    lines += [f"{name}={value}" for name, value in values.items()]
    with scratch_files.private_file(folder / FILE_NAME) as draft:
        draft.write_text("".join(f"{line}\n" for line in lines), "utf-8")


def _lines(folder: Path) -> list[str]:
    file = folder / FILE_NAME
    try:
        return file.read_text("utf-8-sig").splitlines()
    except (FileNotFoundError, NotADirectoryError):
        return []
    except UnicodeDecodeError:
        raise ImproperlyConfigured(f"{file} must be saved as UTF-8.") from None
    except OSError as error:
        raise ImproperlyConfigured(
            f"Can't read {file}: {error.strerror}. Run this as the site's own user."
        ) from None


def _name_in(line: str) -> str:
    return line.partition("=")[0].strip().upper().removeprefix("EXPORT ").strip()
