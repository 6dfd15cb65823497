from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0022_group_version")]

    operations = [
        migrations.AddField("game", "grows", models.BooleanField(default=False)),
        migrations.AddField("plan", "only_when_it_matters", models.BooleanField(default=False)),
        migrations.AddField("plan", "was_replaced", models.BooleanField(default=False)),
    ]
