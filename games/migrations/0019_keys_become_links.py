"""Give each game among friends a group and its whole terms, and turn every key into a link."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from importlib import import_module
from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Subquery
from django.utils import timezone

from games.models.game import new_token
from games.rules.table import Table

LIVE = 60
SCREEN_LASTS = timedelta(hours=12)


def rows_of(apps: Any, schema_editor: Any, model: str) -> Any:
    return apps.get_model("games", model).objects.using(schema_editor.connection.alias)


def group_lone_games(apps: Any, schema_editor: Any) -> None:
    """Make of each game with no group what an earlier upgrade made of a chain of rematches."""
    lone = rows_of(apps, schema_editor, "Game").filter(kind="friends", group=None)
    if not (ids := list(lone.values_list("pk", flat=True))):
        return
    make_group = import_module("games.migrations.0012_rematches_become_groups")._make_group
    credits, seats, seasons = (
        rows_of(apps, schema_editor, model) for model in ("Credit", "Seat", "Season")
    )
    for pk in ids:
        make_group(apps, schema_editor.connection.alias, [lone.get(pk=pk)])
        # A game that one person played against bots does not count.
        credited = set(credits.filter(game=pk).values_list("seat", flat=True))
        people = set(seats.filter(game=pk, bot="").values_list("number", flat=True))
        if len(credited | people) < 2:
            credits.filter(game=pk).delete()
            seasons.filter(group__games=pk).delete()
    import_module("games.migrations.0014_awards_of_stored_games").give_awards(apps, schema_editor)


def mark_last_holders(apps: Any, schema_editor: Any) -> None:
    credits = rows_of(apps, schema_editor, "Credit")
    seat = rows_of(apps, schema_editor, "Seat").filter(
        game=OuterRef("game"), number=OuterRef("seat")
    )
    shared = credits.filter(game=OuterRef("game"), seat=OuterRef("seat")).exclude(pk=OuterRef("pk"))
    is_theirs = Exists(seat.filter(user=OuterRef("member__user")))
    # The account may be deleted, or its place may have passed to a new browser.
    is_the_only_holder = Exists(seat.filter(bot="")) & ~Exists(shared)
    held = credits.filter(is_theirs | is_the_only_holder)
    credits.filter(pk__in=held.values("pk")).update(held_to_end=True)


def complete_terms(apps: Any, schema_editor: Any) -> None:
    games = rows_of(apps, schema_editor, "Game")
    games.filter(seats__bot="easy").update(bot_level="easy")
    games.filter(pace=LIVE).update(length="tonight")
    over_days = games.exclude(pace=LIVE)
    for rules in list(over_days.values_list("rules", flat=True).distinct()):
        table = Table(**rules)
        if table.decks == table.fewest_decks < table.usual.decks:
            over_days.filter(rules=rules).update(length="short")


def rename_imports(apps: Any, schema_editor: Any) -> None:
    """Give each import the digest that does not depend on the order of a throw's rolls."""
    games = rows_of(apps, schema_editor, "Game")
    for pk in list(games.exclude(import_digest="").values_list("pk", flat=True)):
        game = games.get(pk=pk)
        seats = game.seats.order_by("number").values_list("hand__team", "hand__dealt")
        moves = game.moves.order_by("seat", "turn").values_list("seat", "action", "value")
        content = [game.dealer, *zip(*seats, strict=True), list(moves)]
        digest = hashlib.sha256(json.dumps(content).encode()).hexdigest()
        # A second copy that an earlier release let in keeps the digest that it has.
        if not games.filter(import_digest=digest).exists():
            games.filter(pk=pk).update(import_digest=digest)


def place_hand_overs(apps: Any, schema_editor: Any) -> None:
    group = rows_of(apps, schema_editor, "Member").filter(pk=OuterRef("member")).values("group")
    rows_of(apps, schema_editor, "HandOver").update(group=Subquery(group))


def restore_membership_dates(apps: Any, schema_editor: Any) -> None:
    """Undo the new start that a hand-over used to give a place, which hid its earlier games."""
    granted = rows_of(apps, schema_editor, "HandOver").filter(state="granted")
    for hand_over in granted.exclude(former_since=None).order_by("-pk"):
        rows_of(apps, schema_editor, "Member").filter(
            pk=hand_over.member_id, since__lte=hand_over.answered_at
        ).update(since=hand_over.former_since)


def make_links(apps: Any, schema_editor: Any) -> None:
    groups, games, seats, links = (
        rows_of(apps, schema_editor, model) for model in ("Group", "Game", "Seat", "Link")
    )
    found = [*_group_links(groups), *_game_links(games), *_screens(games), *_seat_links(seats)]
    links.bulk_create((links.model(**fields) for fields in found), batch_size=500)


def _group_links(groups: Any) -> Iterator[dict[str, Any]]:
    for pk, key in groups.values_list("pk", "link_key"):
        yield {"purpose": "group", "group_id": pk, "key": key}


def _game_links(games: Any) -> Iterator[dict[str, Any]]:
    columns = ("pk", "group__link_key", "invite_key", "spectator_key", "share_key")
    for pk, group_key, invitation, spectator, result in games.values_list(*columns):
        # A group's first game had the group's link for its invitation.
        own = new_token() if invitation == group_key else invitation
        for purpose, key in (("invitation", own), ("spectator", spectator), ("result", result)):
            if key:
                yield {"purpose": purpose, "game_id": pk, "key": key}


def _screens(games: Any) -> Iterator[dict[str, Any]]:
    shown = defaultdict(list)
    for game in games.exclude(screen_key="").only("screen_key", "group", "ended_at"):
        shown[game.screen_key].append(game)
    for key, its_games in shown.items():
        ends = [game.ended_at for game in its_games]
        for game in its_games:
            yield {
                "purpose": "screen",
                "key": key,
                "game_id": game.pk,
                # The key of a screen that a member had made began so.
                "group_id": game.group_id if key.startswith("sg") else None,
                "ends_at": max(ends) + SCREEN_LASTS if all(ends) else None,
            }


def _seat_links(seats: Any) -> Iterator[dict[str, Any]]:
    for seat in seats.exclude(handover_key="", taken_with_key="").select_related("game"):
        place = {"purpose": "seat", "game_id": seat.game_id, "seat": seat.number}
        if seat.handover_key:
            yield place | {"key": seat.handover_key, "ends_at": seat.game.ended_at}
        if seat.taken_with_key:
            used = {"used_by_id": seat.user_id, "ends_at": timezone.now()}
            yield place | used | {"key": seat.taken_with_key}


class Migration(migrations.Migration):
    dependencies = [("games", "0018_links_hand_overs_and_terms")]

    operations = [
        migrations.RunPython(step)
        for step in (
            group_lone_games,
            mark_last_holders,
            complete_terms,
            rename_imports,
            place_hand_overs,
            restore_membership_dates,
            make_links,
        )
    ]
