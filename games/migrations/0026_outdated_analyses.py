"""Mark the analyses that assumed players who never err."""

from typing import Any

from django.db import migrations, models


def mark_those_begun(apps: Any, schema_editor: Any) -> None:
    analyses = apps.get_model("games", "Analysis").objects.using(schema_editor.connection.alias)
    analyses.exclude(chances=[]).update(is_outdated=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0025_remove_plan_settings")]

    operations = [
        migrations.AddField(
            "analysis", "is_outdated", models.BooleanField(default=False, db_default=False)
        ),
        migrations.RunPython(mark_those_begun, migrations.RunPython.noop),
    ]
