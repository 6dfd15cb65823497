"""A prepared query leans on the ORM's insides, so these must pass before Django is upgraded."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from accounts.models import User
from accounts.prepared import prepared
from tests.support.tables import guest

built = []

pytestmark = pytest.mark.stack


@prepared
def named(name, after):
    built.append(name)
    return User.objects.filter(is_active=True, name=name, pk__gt=after).order_by("pk")


def test_it_is_built_once_and_gives_fresh_rows_for_each_call():
    first = guest("Åse")
    other = guest("100% O'Hara")
    second = guest("Åse")
    assert named("Åse", 0) == [first, second]
    assert named("Åse", first.pk) == [second]
    assert named("100% O'Hara", 0) == [other]
    User.objects.filter(pk=first.pk).update(unwanted=["email:turn"])
    assert [(user.unwanted, user.joined_at) for user in named("Åse", 0)] == [
        (["email:turn"], first.joined_at),
        ([], second.joined_at),
    ]
    assert len(built) == 1


@pytest.mark.django_db(transaction=True)
def test_threads_get_their_own_rows():
    people = [guest(f"Kari {n}") for n in range(4)]

    def look(person):
        try:
            return {user for _ in range(200) for user in named(person.name, 0)}
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(look, people)) == [{person} for person in people]
