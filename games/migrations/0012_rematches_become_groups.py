"""Give stored results their tricks, and make a group of each chain of rematches.

Such a group gets a new link, so no link that was sent earlier leads into it. Its members may not
watch games that they had no seat in.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Any

from django.db import migrations

SEASON = 10
GAMES_AT_A_TIME = 200


def count_tricks(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    finished = apps.get_model("games", "Game").objects.using(alias).filter(status="finished")
    results = apps.get_model("games", "Result").objects.using(alias)
    last = 0
    while snapshots := dict(
        finished.filter(pk__gt=last).order_by("pk").values_list("pk", "snapshot")[:GAMES_AT_A_TIME]
    ):
        last = max(snapshots)
        scores = {game: Counter(_winning_suits(snapshot)) for game, snapshot in snapshots.items()}
        seats_by_tricks = defaultdict(list)
        rows = results.filter(seat__game__in=list(scores)).values_list("seat", "seat__game", "team")
        for seat, game, team in rows:
            seats_by_tricks[scores[game][team]].append(seat)
        for tricks, seats in seats_by_tricks.items():
            results.filter(seat__in=seats).update(tricks=tricks)


def _winning_suits(snapshot: dict[str, Any]) -> Iterator[str]:
    for (seats, cards), winner, _choices in snapshot.get("tricks", []):
        yield cards.split()[seats.index(winner)][-1]


def make_groups(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    games = apps.get_model("games", "Game").objects.using(alias).filter(kind="friends", group=None)
    followed_by = dict(games.filter(rematch__isnull=False).values_list("pk", "rematch"))
    for first in sorted(followed_by.keys() - followed_by.values()):
        chain = [first]
        while chain[-1] in followed_by:
            chain.append(followed_by[chain[-1]])
        _make_group(apps, alias, [games.defer("snapshot").get(pk=pk) for pk in chain])


def _make_group(apps: Any, alias: str, chain: list[Any]) -> None:
    people = apps.get_model("accounts", "User").objects.using(alias)
    held = {game.pk: _seats_held(game) for game in chain}
    seated = {seat.user_id for game in chain for seat in game.seats.all()}
    known = people.in_bulk({person for seats in held.values() for person in seats})
    active = [person for pk, person in sorted(known.items()) if pk in seated and person.is_active]
    hosts = (known.get(game.host_id) for game in chain)
    host = next((person for person in (*hosts, *active) if person in active), None)
    group = (
        apps.get_model("games", "Group")
        .objects.using(alias)
        .create(
            name=chain[-1].title,
            host=host,
            language=(host and (host.language or host.device_language)) or "en",
            link_is_open=bool(host),
            members_may_watch=False,
            chat_hook_id=chain[-1].chat_hook_id,
            season_games=SEASON,
            created_at=chain[0].created_at,
        )
    )
    members: dict[int, Any] = {}
    for pk, person in sorted(known.items()):
        members[pk] = group.members.create(
            user=person,
            name=_free_name(person.name, {member.name.casefold() for member in members.values()}),
            status="active" if person in active else "outside",
        )
    for number, game in enumerate(chain, 1):
        game.group = group
        game.number = number
        game.save(update_fields=["group", "number"])
    finished = [game for game in chain if game.status == "finished"]
    for number, first in enumerate(range(0, len(finished), SEASON), 1):
        games = finished[first : first + SEASON]
        ended_at = games[-1].ended_at if len(games) == SEASON else None
        season = group.seasons.create(number=number, games=len(games), ended_at=ended_at)
        for game in games:
            _credit(season, game, {members[pk]: seat for pk, seat in held[game.pk].items()})


def _seats_held(game: Any) -> dict[int, int]:
    """Each person's seat by their id, whether they held it to the end or not."""
    handovers = game.announcements.filter(kind__in=["bot_seated", "person_seated"])
    held = [*handovers.values_list("former", "seat"), *game.seats.values_list("user", "number")]
    return {person: seat for person, seat in held if person}


def _credit(season: Any, game: Any, seats: dict[Any, int]) -> None:
    columns = ("number", "result__team", "result__place", "result__tricks")
    results = {number: rest for number, *rest in game.seats.values_list(*columns)}
    for member, seat in seats.items():
        team, place, tricks = results[seat]
        if team:  # a damaged game must not stop an upgrade
            season.credits.create(
                game=game, member=member, seat=seat, team=team, place=place, tricks=tricks
            )


def _free_name(name: str, taken: set[str]) -> str:
    numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(candidate for candidate in numbered if candidate.casefold() not in taken)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_away_and_chat_notices"),
        ("games", "0011_set_start_and_roll_call"),
    ]

    operations = [
        migrations.RunPython(count_tricks, migrations.RunPython.noop),
        migrations.RunPython(make_groups, migrations.RunPython.noop),
    ]
