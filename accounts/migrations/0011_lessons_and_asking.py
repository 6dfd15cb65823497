from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_four_colours_by_default")]

    operations = [
        migrations.AddField(
            "user",
            "wants_lessons",
            models.BooleanField(default=True, verbose_name="explain the game as I play"),
        ),
        migrations.AddField(
            "user", "lessons_learned", models.JSONField(default=list, editable=False)
        ),
        migrations.AddField(
            "user", "only_when_it_matters", models.BooleanField(editable=False, null=True)
        ),
    ]
