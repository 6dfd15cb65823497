"""The texts that are ready for the friends' own chat."""

from django.template import Context, Template

from accounts.links import absolute
from accounts.models import Destination
from games.models import Member
from games.presenters.paths import group_link
from games.presenters.share_texts import group_invitation
from games.services import links
from games.services.table import chat
from games.urls import at_table
from tests.support.links import link_key, share_key
from tests.support.pages import text_of
from tests.support.positions import finished, mid_war
from tests.support.sharing import AS_TEXT, group_of, share_texts_in
from tests.support.tables import awaited, browser_of, guest, open_lobby, prompts, start


def bystander(game):
    return game.seats.filter(prompt=None).first().user


def nudge_text(game, user):
    return browser_of(user).get(f"/g/{game.code}/nudge/share/", headers=AS_TEXT).json()["message"]


def test_an_invitation_has_the_groups_link_and_the_title_as_text():
    game = open_lobby(title="</textarea> & ø")
    link = group_link(group_of(game))
    page = browser_of(game.host).get(game.get_absolute_url())
    assert share_texts_in(page) == [f"Come and play Secret Partners with us: {game.title}\n{link}"]


def test_a_closed_link_has_no_button():
    def button(group):
        return Template("{% share_button it %}").render(Context({"it": group_invitation(group)}))

    game = open_lobby()
    assert "data-share" in button(group_of(game))
    assert button(group_of(game, link_is_open=False)) == ""


def test_a_nudge_says_whose_turn_it_is_and_the_score():
    game = start()
    link = group_link(group_of(game))
    assert nudge_text(game, bystander(game)) == (
        f"Fredagsspill: Waiting for {awaited(game).seat} to play. "
        f"Score: spades 0, hearts 0, diamonds 0, clubs 0.\n{link}"
    )


def test_it_is_in_the_groups_language_whatever_the_senders():
    game = start([guest(f"Venn {n}", language="en") for n in range(8)])
    group_of(game, language="nb")
    assert "spar 0" in nudge_text(game, bystander(game))


def test_somebody_outside_the_group_passes_on_only_the_tables_address():
    game = start()
    me = bystander(game)
    group_of(game).members.filter(user=me).update(status=Member.Status.OUTSIDE)
    assert nudge_text(game, me).endswith("\n" + absolute(game.get_absolute_url()))


def test_there_is_no_nudge_when_only_i_am_awaited():
    game = start()
    me = awaited(game).seat.user
    assert nudge_text(game, me) == ""
    page = browser_of(me).get(f"/g/{game.code}/nudge/share/", follow=True)
    assert "There is nobody to nudge." in text_of(page)


def test_nudge_offers_the_chat_only_when_somebody_is_out_of_reach():
    game = mid_war()
    client = browser_of(bystander(game))
    nudge = f"/g/{game.code}/nudge/"
    assert client.post(nudge).url == game.get_absolute_url()
    lost = prompts(game)[0].seat
    Destination.objects.filter(user=lost.user).delete()
    (text,) = share_texts_in(client.post(nudge, follow=True))
    assert str(lost) in text


def test_a_nudge_that_reaches_only_some_says_so_and_offers_the_chat():
    game = mid_war()
    lost = prompts(game)[0].seat
    Destination.objects.filter(user=lost.user).delete()
    page = browser_of(bystander(game)).post(f"/g/{game.code}/nudge/", follow=True)
    assert "You nudged" in text_of(page)
    assert f"We have no way to reach {lost}." in text_of(page)
    assert len(share_texts_in(page)) == 1


def test_one_request_makes_a_results_link_and_gives_its_text(client):
    game = finished()
    group = group_of(game)
    mine = browser_of(game.host)
    text = mine.post(f"/g/{game.code}/share/", {"on": "1"}, headers=AS_TEXT).json()["message"]
    words, link = text.split("\n")
    assert all(str(seat) in words for seat in game.seats.filter(hand__team=game.winner))
    assert link == absolute(f"/g/{game.code}/story/?key={share_key(game)}")
    assert share_texts_in(mine.get(f"/g/{game.code}/story/")) == [text]
    story = client.get(link)
    assert share_texts_in(story) == []
    assert link_key(group) not in story.text


def test_a_shared_result_shows_no_chat_on_any_route(client):
    game = finished()
    chat.say(game, game.host, "Hemmelig prat")
    links.share(game, game.host, shared=True)
    key = share_key(game)
    opened = set()
    for route in at_table:
        for headers in ({}, {"HX-Request": "true"}):
            answer = client.get(
                f"/g/{game.code}/{route.pattern}?key={key}&since=0", headers=headers
            )
            assert b"Hemmelig" not in answer.content, route.name
            if answer.status_code == 200:
                opened.add(route.name)
    assert opened >= {"table", "poll", "story", "replay", "record", "moves"}
    assert "Hemmelig" in browser_of(game.host).get(f"/g/{game.code}/?key={key}").text


def test_the_story_offers_to_withdraw_whatever_link_opens_the_game():
    game = finished()
    host = browser_of(game.host)
    story = f"/g/{game.code}/story/"
    assert "Withdraw" not in host.get(story).text
    links.allow_spectators(game, game.host, allowed=True)
    assert "with its chat" in text_of(host.get(story))
    assert "Withdraw every link" in text_of(host.get(story))
    assert "Withdraw" not in host.post(f"/g/{game.code}/share/", follow=True).text
