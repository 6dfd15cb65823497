"""`./test saved`: keep a site in mid-war as this commit stores it, for later ones to open.

Run it at each release, with everything committed. It adds a folder named for the commit, which
tests/hosting/test_upgrades.py then opens for ever after. The keys in it are made for that folder
and guard nothing.
"""

import subprocess
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tests.support.site import ROOT, Site

commit = subprocess.check_output(["git", "rev-parse", "--short", "HEAD"], cwd=ROOT, text=True)
saved = Path(__file__).parent / commit.strip()
saved.mkdir()
with tempfile.TemporaryDirectory() as folder:
    site = Site(folder)
    site.run("migrate")
    (saved / "people.txt").write_text("\n".join(site.call("tests.saved.arrange:arrange")) + "\n")
    site.run("backup", saved / "backup.zip")
    with ZipFile(saved / "data.zip", "w", ZIP_DEFLATED) as archive:
        for file in (site.folder / "data").iterdir():
            archive.write(file, file.name)
