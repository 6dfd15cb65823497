from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0019_keys_become_links")]

    operations = [
        migrations.AlterField(
            "handover",
            "group",
            models.ForeignKey(
                on_delete=models.CASCADE, related_name="hand_overs", to="games.group"
            ),
        ),
        migrations.RemoveField("game", "invite_key"),
        migrations.RemoveField("game", "spectator_key"),
        migrations.RemoveField("game", "screen_key"),
        migrations.RemoveField("game", "share_key"),
        migrations.RemoveField("group", "link_key"),
        migrations.RemoveField("seat", "handover_key"),
        migrations.RemoveField("seat", "taken_with_key"),
        migrations.RemoveField("seat", "has_claims"),
        migrations.RemoveField("handover", "former_since"),
        migrations.RemoveField("result", "rated"),
        migrations.RemoveField("result", "former"),
    ]
