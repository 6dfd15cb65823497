from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0024_settings_become_one_choice")]

    operations = [
        migrations.RemoveField("plan", name)
        for name in ("roll_for_me", "orders", "ranking", "guard", "revision")
    ]
