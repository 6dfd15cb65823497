from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0006_look")]

    operations = [
        migrations.AddField(
            model_name="prompt",
            name="kept_quiet_hours",
            field=models.JSONField(null=True),
        ),
    ]
