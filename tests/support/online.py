"""A site that is started by `online`."""

import re

import psutil

from .programs import eventually
from .site import Site


class OnlineSite(Site):
    """It takes the data of `prepared`, a `Site` that has not been started."""

    def __init__(self, prepared, *options, **settings):
        super().__init__(prepared.folder, **settings)
        self.options = options
        self.override(ADDRESS_CHECK_SECONDS=1, ADDRESS_RETRY_SECONDS=1)

    @property
    def parts(self):
        return {"web": ["online", *self.options]}

    def start(self):
        (self.folder / "log").unlink(missing_ok=True)
        super().start()
        eventually(lambda: re.search(r"/first-admin/|/accounts/login/", self.log))
        return self

    @property
    def admin_link(self):
        return re.search(r"https://\S+/first-admin/\S+", self.log)[0]

    def end_by(self, signal):
        """Signal the command alone. Give its status once all that it has started is gone."""
        process = self.processes.pop("web")
        started = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(signal)
        status = process.wait(60)
        eventually(lambda: not any(map(_runs, started)))
        return status

    def refusal(self, *options, **settings):
        """The one line with which `online` fails, having saved nothing."""
        saved = self.folder / "data/settings.env"
        before = saved.exists() and saved.read_text()
        done = self.run("online", *options, check=False, **settings)
        assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
        assert (saved.exists() and saved.read_text()) == before
        return done.stderr


def _runs(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
