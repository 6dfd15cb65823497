from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0016_flags_become_phases")]

    operations = [
        migrations.RemoveField(model_name="game", name="closing"),
        migrations.RemoveField(model_name="game", name="deserted"),
        migrations.RemoveField(model_name="game", name="in_roll_call"),
        migrations.RemoveField(model_name="game", name="paused"),
        migrations.RemoveField(model_name="prompt", name="unattended"),
        migrations.RemoveField(model_name="prompt", name="warned"),
        migrations.RemoveField(model_name="seat", name="autopilot"),
        migrations.RemoveField(model_name="seat", name="is_called"),
    ]
