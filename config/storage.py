"""Where the static files are kept, under names that change with their contents."""

from whitenoise.storage import CompressedManifestStaticFilesStorage

# A pattern for `import … "./show.js";`, and what to write in its place.
_IMPORT = (r'(?P<matched>"(?P<url>\.\.?/[\w-]+\.js)";)', '"%(url)s";')


class StaticFiles(CompressedManifestStaticFilesStorage):
    """Renames our scripts' imports too, so that no browser mixes two releases.

    Django's own switch for that reads every script, and fails on one of django-htmx's.
    """

    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("js/*.js", (_IMPORT,)))
