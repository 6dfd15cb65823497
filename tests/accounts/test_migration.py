"""Letters from before they had a person must not outlive their person either."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from accounts.delivery import letters
from accounts.models import Delivery
from tests.support.tables import account, deliver, guest

migration = import_module("accounts.migrations.0009_new_mailbox_and_letters")


def send(address):
    letters.send_letter(None, address, "Hei", "Hei på deg", url="/", button="Open")


@pytest.mark.django_db
def test_an_earlier_letter_goes_to_its_person_or_is_deleted_once_it_is_finished():
    kari, ola = account(), guest(address="ola@example.com")
    for address in (kari.email, "ola@example.com", "former@example.com"):
        send(address)
    deliver()
    send("waiting@example.com")
    migration.give_letters_their_people(apps, SimpleNamespace(connection=connection))
    assert dict(Delivery.objects.values_list("address", "person")) == {
        kari.email: kari.pk,
        "ola@example.com": ola.pk,
        "waiting@example.com": None,
    }
