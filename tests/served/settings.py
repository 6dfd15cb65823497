"""The site's own settings, with those that `Site.override` was given."""

import json
import os

from config.settings import *  # noqa: F403

vars().update(json.loads(os.environ["OVERRIDDEN_SETTINGS"]))
