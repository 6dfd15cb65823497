from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_look")]

    operations = [
        migrations.AddField(
            model_name="destination",
            name="refusal",
            field=models.CharField(blank=True, default="", max_length=200),
        ),
    ]
