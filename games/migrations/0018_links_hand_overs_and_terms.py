from django.conf import settings
from django.db import migrations, models

import games.models.game


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_remove_flags"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=games.models.game.new_token, max_length=20)),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("group", "Group"),
                            ("invitation", "Invitation"),
                            ("seat", "Seat"),
                            ("spectator", "Spectator"),
                            ("screen", "Screen"),
                            ("result", "Result"),
                        ],
                        max_length=10,
                    ),
                ),
                ("ends_at", models.DateTimeField(null=True)),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        null=True, on_delete=models.CASCADE, related_name="links", to="games.game"
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        null=True, on_delete=models.CASCADE, related_name="links", to="games.group"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True, on_delete=models.CASCADE, related_name="+", to="games.member"
                    ),
                ),
                (
                    "used_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=models.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("key", "game"), name="one_key_a_game")
                ]
            },
        ),
        migrations.RenameModel("Claim", "HandOver"),
        migrations.RenameField("handover", "claimant", "taker"),
        migrations.AlterField(
            "handover",
            "member",
            models.ForeignKey(
                null=True, on_delete=models.CASCADE, related_name="hand_overs", to="games.member"
            ),
        ),
        migrations.AlterField("handover", "number", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField(
            "handover",
            "group",
            models.ForeignKey(
                null=True, on_delete=models.CASCADE, related_name="hand_overs", to="games.group"
            ),
        ),
        migrations.AddField(
            "handover",
            "game",
            models.ForeignKey(
                null=True, on_delete=models.CASCADE, related_name="+", to="games.game"
            ),
        ),
        migrations.AddField("handover", "seat", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField("handover", "was_host", models.BooleanField(default=False)),
        migrations.AddField("credit", "held_to_end", models.BooleanField(default=False)),
        migrations.AddIndex(
            "credit", models.Index(fields=["member", "place", "tricks"], name="totals_of_a_member")
        ),
        migrations.AddField("game", "length", models.CharField(default="days", max_length=8)),
        migrations.AddField(
            "game",
            "bot_level",
            models.CharField(
                choices=[("easy", "Easy bots"), ("strong", "Strong bots")],
                default="strong",
                max_length=8,
            ),
        ),
    ]
