"""Remembering which of the table's lessons a person has had."""

from django.db import transaction

from accounts.common.locks import hold_person
from accounts.models import User


@transaction.atomic
def note_learned(user: User, lesson: str) -> None:
    learned = hold_person(user).lessons_learned
    User.objects.filter(pk=user.pk).update(lessons_learned=sorted({*learned, lesson}))


def turn_off(user: User) -> None:
    User.objects.filter(pk=user.pk).update(wants_lessons=False)
