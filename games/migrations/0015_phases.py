from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0014_awards_of_stored_games")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="phase",
            field=models.CharField(
                blank=True,
                choices=[
                    ("playing", "Running"),
                    ("roll_call", "Roll call"),
                    ("paused", "Paused"),
                    ("waiting", "Waiting for somebody to come back"),
                ],
                default="",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="closes_at",
            field=models.DateTimeField(db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="roll_call_until",
            field=models.DateTimeField(db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="game", name="is_disposable", field=models.BooleanField(default=False)
        ),
        migrations.AddField(
            model_name="heartbeat", name="counted_until", field=models.DateTimeField(null=True)
        ),
        migrations.AddField(
            model_name="heartbeat", name="web_seen_at", field=models.DateTimeField(null=True)
        ),
        migrations.AddField(
            model_name="prompt",
            name="answerer",
            field=models.CharField(
                choices=[("person", "Person"), ("worker", "Worker"), ("nobody", "Nobody")],
                db_index=True,
                default="person",
                max_length=6,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="presence",
            field=models.CharField(
                choices=[
                    ("present", "Present"),
                    ("called", "Called"),
                    ("missed", "Missed"),
                    ("away", "Away"),
                    ("autopilot", "Autopilot"),
                ],
                default="present",
                max_length=10,
            ),
        ),
    ]
