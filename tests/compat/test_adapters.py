"""Each adapter, called from its old path as a program written for the first release would."""

from datetime import time, timedelta
from unittest.mock import patch

import pytest
from accounts.destinations import mailbox
from accounts.errors import Refused
from accounts.prepared import prepared
from django.db import transaction
from django.template import Context, Engine
from django.test import RequestFactory
from django.utils import timezone
from games.notices.addressee import addressee
from games.services.base import lock, lock_running, publish, stir
from games.services.turns import Turns
from games.templatetags.drawn import drawn, drawn_each
from games.views.access import PublicGame, Visit, visit_of
from games.views.chart import chart
from games.views.lobby_page import lobby_context

from accounts.common import limits
from accounts.delivery import outbox
from accounts.delivery.notice import Notice
from accounts.models import Delivery, User
from games.models import Announcement, AnnouncementKind, Game
from games.notices import chat, news, queue, turn
from games.notices.table import NOTICES
from games.rules.moves import Action
from games.rules.table import HOUSE_RULES, Table
from games.selectors.log import announcements
from games.selectors.overview import overview
from games.selectors.roster import Roster
from games.selectors.state import seat_at, seats_of
from games.services import ending, lobby, options, presence, prompts
from games.services.audit import audit
from games.views.context import every_page
from games.views.history import page_of_games
from games.views.table import show
from tests.support.positions import finished
from tests.support.tables import (
    address_of,
    awaited,
    browser_of,
    deliver,
    fresh,
    guest,
    open_lobby,
    start,
)

pytestmark = pytest.mark.django_db


def request_by(user):
    request = RequestFactory().get("/")
    request.user = user
    request.htmx = False
    return request


@pytest.fixture
def own_kinds():
    """Lets a test register kinds, and takes them away again."""
    before = set(NOTICES)
    yield
    for kind in set(NOTICES) - before:
        del outbox.COMPOSERS[kind]


@pytest.fixture
def signals(settings):
    from accounts.destinations import became_reachable  # noqa: F401 (asking puts them back)

    settings.DELIVERY_HOOKS = "config.compat.signals.SignallingHooks"


def test_prepared_gives_fresh_rows_for_each_call():
    @prepared
    def named(name, after):
        return User.objects.filter(name=name, pk__gt=after).order_by("pk")

    first = guest("Åse")
    other = guest("100% O'Hara")
    second = guest("Åse")
    assert named("Åse", 0) == [first, second]
    assert named("Åse", first.pk) == [second]
    assert named("100% O'Hara", 0) == [other]
    User.objects.filter(pk=first.pk).update(unwanted=["email:turn"])
    assert [user.unwanted for user in named("Åse", 0)] == [["email:turn"], []]


def test_a_value_that_is_set_on_an_old_module_reaches_the_site():
    with patch("accounts.limits.DEVICES", 1):
        assert limits.DEVICES == 1
    assert limits.DEVICES == 100


def test_the_gate_middleware_does_both_jobs(settings):
    kept = [name for name in settings.MIDDLEWARE if not name.startswith("accounts.middleware")]
    settings.MIDDLEWARE = [*kept, "accounts.middleware.GateMiddleware"]
    game = start()
    client = browser_of(game.host)
    assert client.get("/accounts/signup/")["Location"] == "/me/account/"
    assert client.post(f"/g/{game.code}/rematch/").status_code == 409


def test_drawn_renders_a_template_also_as_a_tag():
    assert "&lt;x&gt;" in drawn("components/log_line.html", text="<x>")
    assert drawn_each("components/log_line.html", text=["a", "b"]).split() == ["a", "b"]
    engine = Engine(builtins=["games.templatetags.drawn"])
    tag = engine.from_string('{% drawn "components/log_line.html" text="c" %}')
    assert tag.render(Context()).strip() == "c"


def test_house_rules_and_announcement_kinds():
    assert HOUSE_RULES["lead"] == ("winner", "rotate")
    assert list(HOUSE_RULES)[:3] == ["lead", "all_fours", "war_ends"]
    assert Announcement.Kind.PAUSED is AnnouncementKind.PAUSED


def test_a_game_is_locked_stirred_and_published_by_hand(clock):
    before = start()
    clock.shift(timedelta(hours=1))
    with transaction.atomic():
        game = lock(before.pk)
        game.title = "By hand"
        stir(game)
        publish(game)
    after = fresh(before)
    assert (after.title, after.version) == ("By hand", before.version + 1)
    assert after.idle_at == before.idle_at + timedelta(hours=1)
    with pytest.raises(Refused):
        lock_running(open_lobby())


@pytest.mark.django_db(transaction=True)
def test_a_lock_is_refused_outside_a_transaction():
    with pytest.raises(AssertionError):
        lock(start(1))


def test_turns_store_a_move_and_publish_only_when_something_changed():
    game = start()
    Turns(lock_running(game)).save()
    assert fresh(game).version == game.version
    turns = Turns(lock_running(game))
    seat = turns.seats[awaited(game).seat.number]
    turns.make(seat, Action.PLAY, turns.view(seat).hand[0], "player")
    turns.save()
    Turns(lock_running(game)).save(changed=True)
    assert (fresh(game).move_count, fresh(game).version) == (1, game.version + 2)
    assert audit(game).faults == []


def test_a_lobby_is_left_and_closed():
    game = open_lobby()
    friend = guest()
    lobby.sit_down(game, friend)
    lobby.stand_up(lock(game), game.host)
    assert fresh(game).host == friend
    ending.close(lock(game))
    assert fresh(game).status == Game.Status.CANCELLED


def test_a_table_is_deserted_and_revived():
    turns = Turns(lock_running(start(1)))
    game = turns.game
    seat = turns.seats[0]
    presence.count_miss(turns=turns, seat=seat)
    presence.count_miss(turns=turns, seat=seat)
    assert (game.deserted, game.closing) == (True, True)
    presence.come_back(turns=turns, seat=seat)
    assert (game.deserted, game.closing) == (False, False)
    presence.take_roll_call(game, [])
    assert game.closing
    presence.take_roll_call(game, turns.seats)
    assert not game.closing


def test_a_program_can_register_and_send_notices_of_its_own(smtp, own_kinds):
    @outbox.composes("greeting")
    def greet(delivery):
        return Notice(f"Hei {delivery.facts['name']}")

    @news.news("party")
    def party(seat, game):
        return "A party", f"For {seat}."

    game = start()
    Delivery.objects.all().delete()
    outbox.post([outbox.draft(mailbox(game.host), "greeting", name="Åse")])
    queue.tell(game, seats_of(game)[:1], "party")
    deliver()
    assert "greeting" in outbox.COMPOSERS
    assert [mail.subject for mail in smtp.mails] == ["Hei Åse", "A party · Fredagsspill"]


def test_the_sites_own_notices_are_composed_from_a_delivery(service):
    game = start()
    prompt = awaited(game)
    asking = Delivery.objects.get(kind="turn")
    assert addressee(asking) == prompt.seat
    assert turn.ask_for_move(asking).subject == "Your turn · Fredagsspill"
    assert outbox.COMPOSERS["turn"](asking) == turn.ask_for_move(asking)
    options.set_chat_hook(game, game.host, f"{service.origin}/api/webhooks/1/x")
    queue.post_to_chat(fresh(game), "chat_waiting", prompts=[prompt.key])
    posted = chat.post(Delivery.objects.get(kind="chat_waiting"))
    assert posted.lines == (f"Waiting for {prompt.seat}.",)


def test_the_signals_are_heard_by_a_program_and_still_reach_the_games(signals, smtp):
    from accounts.destinations import became_reachable, set_mailbox

    user = awaited(start()).seat.user
    heard = []

    def listen(user, **signal):
        heard.append(user)

    became_reachable.connect(listen)
    set_mailbox(user, "new@example.com", confirmed=True)
    deliver()
    assert heard == [user]
    assert [mail.subject for mail in smtp.to(address_of(user))] == ["Your turn · Fredagsspill"]


@pytest.mark.parametrize("way", ["by its receiver", "by saving"])
def test_clocks_follow_new_quiet_hours(signals, clock, way):
    from accounts.destinations import save_preferences
    from games.services.receivers import follow_quiet_hours

    game = start()
    prompt = awaited(game)
    user = prompt.seat.user
    user.quiet_from = time(22)
    user.quiet_until = time(6)
    if way == "by saving":
        save_preferences(user)
    else:
        follow_quiet_hours(user=user)
    assert awaited(game).deadline == prompt.deadline + timedelta(hours=8)


def test_a_late_notice_gives_time_back(signals, clock, smtp):
    game = start()
    deadline = awaited(game).deadline
    clock.shift(timedelta(hours=1))
    deliver()
    assert awaited(game).deadline == deadline + timedelta(hours=1)


def test_a_visit_has_its_moment_and_its_context():
    game = start()
    request = request_by(game.host)
    visit = visit_of(request, game.code, seated=True)
    context = visit.context()
    assert (context["here"], context["is_host"]) == (f"/g/{game.code}/", True)
    assert context["game"]["title"] == PublicGame(game)["title"] == "Fredagsspill"
    with pytest.raises(KeyError):
        context["game"]["seed"]
    again = Visit(game=visit.game, moment=visit.moment, seat=visit.seat)
    assert again.view == visit.moment.view_for(visit.seat)
    assert "Fredagsspill" in show(request, again).text
    assert seat_at(game.code, game.host_id) == [visit.seat]
    assert seat_at(game.code, guest().pk) == []


def test_announcements_are_read_for_a_roster_that_is_made_by_hand():
    game = start()
    prompts.set_paused(game, game.host, paused=True)
    lines = announcements(game, Roster(("Kari",) * 8))
    assert [line.text for line in lines] == ["The host stopped the clocks."]


def test_the_contexts_of_pages_are_dicts():
    over = finished()
    request = request_by(over.host)
    room = open_lobby(over.host)
    context = lobby_context(visit_of(request, room.code))
    assert (len(context["free_seats"]), context["occupants"][0].is_me) == (7, True)
    assert context["invite_link"].endswith(f"/join/{room.invite_key}/")
    ((game, team),) = page_of_games(request, size=8)["past"]
    assert (game["code"], team) == (over.code, seats_of(over)[0].hand.team)
    frame = every_page(request)
    assert (list(frame["awaiting"]), frame["reach"].works, frame["veiled"]) == ([], True, False)


def test_a_chart_and_the_overview_are_dicts():
    drawing = chart({"S": [0, 1]})
    assert drawing["lines"][0]["points"] == "38,150 326,116"
    assert drawing["ticks"] == [(38, 0), (326, 1)]
    game = start()
    site = overview()
    assert site["games"] == {"running": 1}
    assert site["waits"][0]["game__title"] == game.title
    assert site["waits"][0]["deadline"] > timezone.now()
    assert site["health"].worker_is_silent


def test_standings_still_have_ratings(db):
    from games.selectors.figures import standings

    game = finished(2, Table("SH", 1, 1))
    (winner, loser), _pairs = standings(game.host, [])
    assert (winner.wins, loser.wins, loser.games) == (1, 0, 1)
    assert winner.rating > 1000 > loser.rating
