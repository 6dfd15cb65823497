from io import StringIO

import pytest
from django.core.management import call_command

pytestmark = pytest.mark.stack


def test_the_models_need_no_new_migration(db):
    said = StringIO()
    call_command("makemigrations", "--check", "--dry-run", stdout=said)
    assert said.getvalue() == "No changes detected\n"
