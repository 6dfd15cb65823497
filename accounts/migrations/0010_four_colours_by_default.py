"""Everybody gets the four-colour deck. Two colours were the default, and so were nobody's choice."""

from typing import Any

from django.db import migrations, models


def give_four_colours(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    users.update(four_colours=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_new_mailbox_and_letters")]

    operations = [
        migrations.AlterField(
            model_name="user",
            name="four_colours",
            field=models.BooleanField(default=True, verbose_name="four-colour deck"),
        ),
        migrations.RunPython(give_four_colours, migrations.RunPython.noop),
    ]
