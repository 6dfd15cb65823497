"""Having the site make backups all through a fault run, and trying them afterwards."""

from collections import Counter
from zipfile import ZipFile

from tests.support.site import Site


class Backups:
    def __init__(self, site, confirmed_moves):
        self.site = site
        self.made = {}  # each file, with the moves that were confirmed before it was begun
        self._confirmed = confirmed_moves
        self._confirmed_before = []

    def collect(self):
        """Take today's backup away if it is there, so that the site makes another."""
        for file in self.site.folder.glob("data/backups/daily/*.zip"):
            confirmed = list(self._confirmed)
            taken = file.rename(self.site.folder / f"backup-{len(self.made)}.zip")
            self.made[taken], self._confirmed_before = self._confirmed_before, confirmed

    def judge(self, most):
        """Read them all, and restore and audit so many, from the last one back through the run."""
        files = list(self.made)
        broken = {
            "backups missing or cut short": sum(map(_is_cut_short, files)) if files else 1,
            "restored backups that failed the audit": 0,
            "confirmed moves missing from a backup": 0,
        }
        for file in files[:: -max(len(files) // most, 1)][:most]:
            copy = Site(self.site.folder / file.stem)
            copy.run("restore", file)
            stored = Counter(map(tuple, copy.call("tests.faults.inside:moves_by_people")))
            missing = Counter(self.made[file]) - stored
            broken["confirmed moves missing from a backup"] += missing.total()
            audit = copy.run("audit", check=False)
            broken["restored backups that failed the audit"] += audit.returncode
        return broken


def _is_cut_short(file):
    with ZipFile(file) as archive:
        return archive.testzip() is not None
