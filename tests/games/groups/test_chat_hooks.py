import pytest

from accounts.models import Delivery
from games.models import Group
from games.rules.table import Table
from tests.support.pages import text_of
from tests.support.tables import answer, browser_of, deliver, finish, fresh, guest, start

DISCORD = "/api/webhooks/1/secret"
SLACK = "/services/T0/B0/secret"


def hooked(service, path, name="Kari"):
    game = start([guest(name), guest(name)], Table("SH", 1, 1))
    form = {"do": "set_chat_hook", "url": f" {service.origin}{path} "}
    assert browser_of(game.host).post(f"/groups/{game.group.code}/manage/", form).status_code == 302
    assert "will post here" in texts(service)[0]
    service.posts.clear()
    return game


def texts(service):
    return [post.payload.get("content") or post.payload["text"] for post in service.posts]


@pytest.mark.parametrize("path", [DISCORD, SLACK])
def test_a_table_posts_who_is_awaited_each_trick_and_the_end(service, path):
    game = hooked(service, path)
    answer(game)
    deliver()
    finish(game)
    deliver()
    waiting, *tricks, end = texts(service)
    assert "Waiting for Kari" in waiting
    assert [f"Trick {n}." in text for n, text in enumerate(tricks, 1)] == [True] * 12
    assert "Congratulations" in end
    assert all(text.endswith(f":8000/g/{game.code}/") for text in texts(service))


def test_a_name_pings_nobody_on_discord(service):
    answer(hooked(service, DISCORD, "@everyone [a](b) <@1>"))
    deliver()
    (post,) = service.posts
    assert post.path == "/api/v10/webhooks/1/secret?wait=true"
    assert post.payload["allowed_mentions"] == {"parse": []}
    assert "@\u200beveryone \\[a\\](b) \\<@\u200b1\\>" in post.payload["content"]


def test_a_name_pings_nobody_on_slack(service):
    answer(hooked(service, SLACK, "<!channel> & co"))
    deliver()
    assert "&lt;!channel&gt; &amp; co" in texts(service)[0]


def test_discords_own_retry_after_is_obeyed(service, clock):
    answer(hooked(service, DISCORD))
    service.answer = (429, {"Retry-After": "90500"}, b'{"retry_after": 90.5}')
    deliver()
    delivery = Delivery.objects.get(channel="discord")
    assert (delivery.due_at - delivery.ready_at).total_seconds() == 90.5


def test_a_deleted_webhook_is_given_up_and_the_host_is_shown(service):
    game = hooked(service, DISCORD)
    service.answer = (404, {}, b"")
    for _ in range(2):
        answer(game)
        deliver()
    page = browser_of(game.host).get(f"/groups/{game.group.code}/manage/")
    assert service.requests == 2  # with the test post
    assert "Discord refuses the posts" in text_of(page)
    assert "secret" not in page.text.split("Discord refuses")[1].split("<footer")[0]


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("ftp://x/", "not a Discord or Slack"),
        ("x" * 2001, "longer than"),
        ("{}/triggers/T0/1/secret", "a Slack workflow"),
        ("{}" + DISCORD, "answered 400. Forum channels need a thread, …"),
    ],
)
def test_another_address_is_refused_and_the_old_one_stays(service, url, reason):
    game = hooked(service, SLACK)
    service.answer = (400, {}, b'{"message": "Forum channels need a thread, secret"}')
    page = browser_of(game.host).post(
        f"/groups/{game.group.code}/manage/",
        {"do": "set_chat_hook", "url": url.format(service.origin)},
    )
    assert reason in text_of(page)
    assert "Posting to Slack" in text_of(page)


def test_a_webhook_that_only_a_table_has_from_an_earlier_release_is_shown_and_stopped(service):
    game = hooked(service, DISCORD)
    Group.objects.update(chat_hook=None)
    options, host = f"/groups/{game.group.code}/manage/", browser_of(game.host)
    assert "Posting to Discord" in text_of(host.get(options))
    host.post(options, {"do": "set_chat_hook"})
    assert fresh(game).chat_hook is None
