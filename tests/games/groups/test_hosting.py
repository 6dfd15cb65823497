"""Looking after a group: as its host, as an admin, and when people go."""

import json

from games.models import Group, Member
from games.services.groups import next_game
from games.services.people import account as accounts
from games.services.table import ending
from tests.support.admin import act, moderator, try_to
from tests.support.friends import (
    deal_to,
    friends_playing,
    link_of,
    place_of,
    play_out,
    post_to,
    season_table,
    stored,
)
from tests.support.links import link_key
from tests.support.pages import forms_of, text_of
from tests.support.tables import address_of, browser_of, deliver, fresh


def settings_form(group, host):
    page = browser_of(host).get(f"/groups/{group.code}/manage/")
    shown = next(form for form in forms_of(page.text) if "shown" in form.hidden).hidden["shown"]
    return {name: values for name, values in json.loads(shown).items() if values} | {"shown": shown}


def test_a_new_name_reaches_the_open_games_and_a_stale_page_undoes_nothing():
    group, first, people = friends_playing()
    play_out(first)
    second = deal_to(group, people)
    stale = settings_form(group, people[0])
    post_to(group, people[0], "group_settings", **stale | {"name": " <b>Hytta</b> æøå "})
    page = post_to(group, people[0], "group_settings", **stale | {"opens_by_itself": "on"})
    assert (stored(group).name, stored(group).opens_by_itself) == ("<b>Hytta</b> æøå", True)
    assert (fresh(first).title, fresh(second).title) == ("Fredagsspill", "<b>Hytta</b> æøå")
    assert "<b>Hytta" not in page.text
    refused = post_to(group, people[0], "group_settings", **stale | {"name": "x" * 61})
    assert ("at most 60" in text_of(refused), "x" * 61 in refused.text) == (True, True)


def test_the_role_is_passed_on_by_choice_or_by_leaving_and_the_last_out_closes_the_link(smtp):
    group, _game, (kari, ola, ase) = friends_playing()
    post_to(group, kari, do="make_host", member=place_of(group, ase).pk, sure=1)
    deliver()
    assert smtp.to(address_of(ase))[-1].subject == "You are the group’s host · Fredagsspill"
    assert post_to(group, kari, do="close_link", sure=1).status_code == 403
    for leaver, host in ((ase, kari), (kari, ola), (ola, None)):
        assert "You have left the group" in text_of(post_to(group, leaver, do="leave", sure=1))
        assert stored(group).host == host
    assert browser_of(kari).get(link_of(group)).status_code == 404


def test_one_who_has_left_comes_back_by_the_link_to_their_results():
    group, game, (_kari, ola, _ase) = friends_playing()
    play_out(game)
    before = season_table(group)
    post_to(group, ola, do="leave", sure=1)
    assert browser_of(ola).get(group.get_absolute_url()).status_code == 404
    browser_of(ola).post(link_of(group))
    assert (place_of(group, ola).is_active, season_table(group)) == (True, before)


def test_the_groups_hook_hears_of_every_game_and_of_the_champion(service):
    group, game, people = friends_playing()
    url = f"{service.origin}/api/webhooks/1/secret"
    page = post_to(group, people[0], do="set_chat_hook", url=url)
    assert ("Posting to Discord" in text_of(page), url in page.text) == (True, False)
    post_to(group, people[0], "season_length", games=1)
    next_game.play_again(play_out(game), people[1], "")
    deliver()
    posts = " ".join(str(post.payload) for post in service.posts)
    for line in ("will post here", "The game is won", "of season 1", "Game 2 is filling up"):
        assert line in posts
    assert link_key(group) not in posts


def test_a_refused_hook_comes_back_with_the_reason():
    group, _game, people = friends_playing()
    page = post_to(group, people[0], do="set_chat_hook", url="https://example.com/x")
    assert (page.status_code, 'value="https://example.com/x"' in page.text) == (400, True)


def test_opening_and_cancelling_floods_nobody(smtp):
    group, game, (kari, ola, _ase) = friends_playing()
    ending.cancel(game, kari)
    for _ in range(12):
        again = next_game.deal(group, kari)
        deliver()
        ending.cancel(again, kari)
    assert sum("next game" in mail.subject for mail in smtp.to(address_of(ola))) == 10


def test_my_data_has_my_groups_and_never_their_links():
    group, game, people = friends_playing()
    play_out(game)
    download = browser_of(people[1]).get("/me/data.json")
    (mine,) = download.json()["groups"]
    assert (mine["group"], mine["is_host"], len(mine["results"])) == ("Fredagsspill", False, 1)
    assert link_key(group) not in download.text


def test_a_name_follows_its_owner_and_goes_with_their_account():
    group, game, (kari, ola, _ase) = friends_playing(title="Kari’s table")
    play_out(game)
    browser_of(kari).post("/me/", {"name": "Karianne", "theme": "system"})
    assert (stored(group).name, place_of(group, kari).name) == ("Karianne’s table", "Karianne")
    second = next_game.deal(group, ola)
    accounts.delete_account(kari)
    assert (stored(group).host, fresh(second).title) == (ola, "Secret Partners")
    for path in ("", "seasons/", "seasons/1/"):
        assert "Kari" not in browser_of(ola).get(f"/groups/{group.code}/{path}").text


def test_a_blocked_host_is_out_and_the_group_goes_on():
    group, _game, (kari, ola, _ase) = friends_playing()
    accounts.block(kari)
    assert (stored(group).host, place_of(group, kari).status) == (ola, Member.Status.OUTSIDE)


def test_a_moderator_lists_and_manages_groups_and_never_sees_a_link():
    group, game, (_kari, ola, ase) = friends_playing()
    admin = moderator()
    browser = browser_of(admin)
    paths = ["group/?q=Ola", f"group/{group.pk}/change/", f"game/?group={group.pk}"]
    for page in (browser.get(f"/admin/games/{path}").text for path in paths):
        assert ("Fredagsspill" in page, link_key(group) in page) == (True, False)
    assert browser.get("/admin/games/group/?link_key__gt=5").status_code == 400
    act(admin, "rename", group, name="Hytta")
    act(admin, "make_host", group, member="ola")
    act(admin, "remove_member", group, member="Åse")
    act(admin, "close_link", group)
    assert Group.objects.filter(name="Hytta", host=ola, link_is_open=False).exists()
    assert not game.seats.filter(user=ase).exists()
    assert "They are: Kari, Ola, Åse" in try_to(admin, "make_host", group, member="Per")


def test_a_question_is_a_page_of_its_own_that_does_nothing_and_is_not_asked_in_vain():
    group, _game, (kari, ola, _ase) = friends_playing()
    member = place_of(group, ola).pk
    question = post_to(group, kari, do="make_host", member=member)
    address, _status = question.redirect_chain[-1]
    assert "Ola becomes the group’s host" in text_of(browser_of(kari).get(f"{address}&sure=1"))
    assert stored(group).host == kari
    post_to(group, ola, do="leave", sure=1)
    assert "Only a member of the group" in text_of(browser_of(kari).get(address))
