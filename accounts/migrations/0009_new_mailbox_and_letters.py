"""Let a new address wait beside the one that works, and delete letters with their person."""

from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.db.models.functions import Coalesce


def give_letters_their_people(apps: Any, schema_editor: Any) -> None:
    """A finished letter to an address that is nobody's any more would outlive its person."""
    alias = schema_editor.connection.alias
    letters = apps.get_model("accounts", "Delivery").objects.using(alias).exclude(address="")
    address = models.OuterRef("address")
    accounts = apps.get_model("accounts", "User").objects.filter(email=address)
    mailboxes = apps.get_model("accounts", "Destination").objects.filter(address=address)
    letters.update(
        person=Coalesce(
            models.Subquery(accounts.values("pk")[:1]),
            models.Subquery(mailboxes.values("user")[:1]),
            output_field=models.BigIntegerField(),
        )
    )
    letters.filter(person=None).exclude(state="pending").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_away_and_chat_notices"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="destination",
            name="one_mailbox_a_person",
        ),
        migrations.AddField(
            model_name="delivery",
            name="person",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="destination",
            name="is_asked",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddConstraint(
            model_name="destination",
            constraint=models.UniqueConstraint(
                condition=models.Q(("channel", "email")),
                fields=("user", "confirmed"),
                name="one_mailbox_and_one_to_confirm",
            ),
        ),
        migrations.RunPython(give_letters_their_people, migrations.RunPython.noop),
    ]
