"""The command line, which `./run`, `manage.py` and the installed `secret-partners` all enter."""

import gc
import os
import sys
import textwrap
import tomllib
from importlib import import_module, metadata
from pathlib import Path
from typing import Any

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import (
    BaseCommand,
    CommandError,
    CommandParser,
    ManagementUtility,
    get_commands,
)
from django.db import DatabaseError, OperationalError
from django.db.migrations.exceptions import IrreversibleError

from .environment import CHECKOUT, ONLINE, in_checkout, online_marker
from .ops import causes

# What `help` lists first, in this order.
MAIN_COMMANDS = {
    "serve": "Check and migrate the site, and serve it with its worker and beat",
    "party": "Serve on the local network, and print a QR code for phones",
    "online": "Serve at a lasting https address, which friends can open anywhere",
    "mail": "Set up mail by answering a few questions",
    "demo": "Start a game of eight, and print a link for each person",
    "createsuperuser": "Make an account that can use the admin",
    "changepassword": "Set an account's password",
    "doctor": "Check the site's set-up, and say what to fix",
    "backup": "Write the whole site, with its keys, to one file",
    "restore": "Replace the site's data and keys with those of a backup",
    "audit": "Replay every game, and report what is stored differently",
    "worker": "Run a Celery worker beside `serve --web-only`",
    "beat": "Run Celery beat beside `serve --web-only`",
    "referee": "Judge game records",
    "botmatch": "Measure a bot against random and easy teams",
}

_HELP = """\
{version}: the Norwegian party card game, for friends who play over days.

Usage:
  {program}
  {program} COMMAND [OPTIONS]
  {program} help [COMMAND]
  {program} --version

With no command, it serves the site.

Commands:
{main_commands}

Other commands, from Django and its add-ons:
{other_commands}"""

# These need today's tables, and may be run before the site is started.
_PREPARE_FIRST = ("createsuperuser", "changepassword", "audit", "migrate")
# A new, empty site would give these a false answer.
_NEED_A_SITE = ("changepassword", "audit")
# These choose their own address. All others go by the one that the site was last served at.
_SERVING = ("serve", "party", "online", "worker", "beat", "runserver")
_ONLY_ASKING = {"-h", "--help", "--version", "--plan", "--check"}


def main() -> None:
    """Run the command that was typed, or serve the site if there is none."""
    # Loading Django makes many objects and little garbage, so frequent collections only slow it.
    gc.set_threshold(50_000)
    arguments = sys.argv[1:] or ["serve"]
    command = arguments[0]
    if command in ("version", "--version"):
        print(version_line())
        return
    settings_module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if command not in _SERVING and os.path.exists(online_marker()):
        os.environ[ONLINE] = "1"
    try:
        # Django would hide a wrong setting behind "unknown command".
        import_module(settings_module)
        if command in _PREPARE_FIRST and not _ONLY_ASKING & set(arguments):
            _prepare_for(command, arguments)
        CommandLine([sys.argv[0], *arguments]).execute()
    except Exception as error:
        if "--traceback" in arguments or not (cause := _cause_of(error)):
            raise
        sys.exit(cause)


def _cause_of(error: Exception) -> str | None:
    """One line for what a host can mend. Anything else is a bug, and keeps its traceback."""
    if isinstance(error, ImproperlyConfigured | CommandError):
        return str(error)
    if isinstance(error, IrreversibleError):
        return "The database can't be migrated back that far. Restore a `before-upgrade` copy."
    if isinstance(error, OSError) and causes.is_of_the_disk(error):
        return causes.of_disk(error)
    # The other kinds of DatabaseError are about a query.
    if isinstance(error, DatabaseError) and type(error) in (DatabaseError, OperationalError):
        return causes.of_database(error)
    return None


def version_line() -> str:
    """The program's name and version. A wheel's metadata has the version from pyproject.toml."""
    if in_checkout():
        pyproject = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))
        version = pyproject["project"]["version"]
    else:
        version = metadata.version("secret-partners")
    return f"Secret Partners {version}"


class CommandLine(ManagementUtility):
    """Django's command runner, with this program's name, version and help."""

    def __init__(self, argv: list[str]) -> None:
        super().__init__(argv)
        # `run` starts manage.py, and passes on the name that it was itself called by.
        self.prog_name = os.environ.pop("SECRET_PARTNERS_PROGRAM", Path(argv[0]).name)

    def main_help_text(self, commands_only: bool = False) -> str:
        if commands_only:
            return super().main_help_text(commands_only=True)
        width = max(map(len, MAIN_COMMANDS))
        main_lines = [f"  {name:{width}}  {summary}" for name, summary in MAIN_COMMANDS.items()]
        others = sorted(get_commands().keys() - MAIN_COMMANDS.keys())
        other_lines = textwrap.fill(", ".join(others), width=78)
        return _HELP.format(
            version=version_line(),
            program=self.prog_name,
            main_commands="\n".join(main_lines),
            other_commands=textwrap.indent(other_lines, "  "),
        )

    def fetch_command(self, subcommand: str) -> BaseCommand:
        """Load a command, and make its usage line and its `--version` name this program."""
        command = super().fetch_command(subcommand)
        create_parser = command.create_parser

        def create_named_parser(*args: Any, **kwargs: Any) -> CommandParser:
            parser = create_parser(*args, **kwargs)
            # Django takes the base name, and would show `./run` as `run`.
            parser.prog = f"{self.prog_name} {subcommand}"
            return parser

        command.create_parser = create_named_parser  # type: ignore[method-assign]
        command.get_version = version_line  # type: ignore[method-assign]
        return command


def _prepare_for(command: str, arguments: list[str]) -> None:
    django.setup()
    from .ops import database, startup

    if command == "migrate" and any(app in arguments for app, _ in database.known_migrations()):
        # The host chooses how far to go, forwards or back.
        startup.check()
        startup.make_private()
        if database.applied_migrations():
            startup.before_migration()
    else:
        startup.prepare(must_exist=command in _NEED_A_SITE)


if __name__ == "__main__":
    main()
