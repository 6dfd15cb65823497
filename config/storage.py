"""Where the static files are kept, under names that change with their contents."""

from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticFiles(CompressedManifestStaticFilesStorage):
    # So that a script's imports are renamed too, and no browser mixes two releases.
    support_js_module_import_aggregation = True
