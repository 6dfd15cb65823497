"""Where the static files are kept, under names that change with their contents."""

import re
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import Storage
from whitenoise.storage import CompressedManifestStaticFilesStorage

# A pattern for `import … "./show.js";`, and what to write in its place.
_IMPORT = (r'(?P<matched>"(?P<url>\.\.?/[\w-]+\.js)";)', '"%(url)s";')
# These only list their parts. Joined, they take one request each and compress far better.
_JOINED_SHEETS = ("css/site.css", "css/table.css")
_SHEET_IMPORT = re.compile(r'@import url\("([\w/-]+\.css)"\);')


class StaticFiles(CompressedManifestStaticFilesStorage):
    """Renames our scripts' imports too, so that no browser mixes two releases.

    Django's own switch for that reads every script, and fails on one of django-htmx's.
    """

    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("js/*.js", (_IMPORT,)))

    def post_process(self, paths: dict[str, tuple[Storage, str]], **options: Any) -> Any:
        if not options.get("dry_run"):
            for name in _JOINED_SHEETS:
                self.delete(name)
                self.save(name, ContentFile(_joined(*paths[name]).encode()))
                paths[name] = (self, name)
        return super().post_process(paths, **options)


def _joined(source: Storage, name: str) -> str:
    """A style sheet with each of its imports written out."""

    def read(path: str) -> str:
        with source.open(path) as file:
            return file.read().decode()

    def part(found: re.Match[str]) -> str:
        # The parts lie one folder further down than the sheet that they move into.
        return read(f"css/{found[1]}").replace('url("../../', 'url("../')

    return _SHEET_IMPORT.sub(part, read(name))
