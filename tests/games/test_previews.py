"""What a chat shows of an invitation and of a shared result."""

import subprocess
import sys
import time
from io import BytesIO

import pytest
from django.utils import translation
from PIL import Image

from games.models import Link, Member
from games.pictures import lettering, store
from games.pictures.contents import InvitationPicture, ResultPicture, TeamLine
from games.pictures.layout import draw
from games.presenters.previews import invitation_preview
from games.presenters.story.headline import headline
from games.selectors.links import key_of
from games.selectors.state import seats_of
from games.services import links
from games.services.groups.options import close_link, renew_link
from games.services.lobby import tables
from tests.support.links import invite_key, link_key, share_key, spectator_key
from tests.support.positions import finished
from tests.support.sharing import group_of, preview_in
from tests.support.site import ROOT
from tests.support.tables import fill_with_bots, fresh, guest, open_lobby, start

ENGLISH = {"Accept-Language": "en"}


def preview_of(key):
    return invitation_preview(Link.objects.get(key=key))


def shared_game():
    game = finished()
    links.share(game, game.host, shared=True)
    return fresh(game)


def picture_at(client, link):
    answer = client.get(link)
    assert answer["Content-Type"] == "image/png"
    assert len(answer.content) < 300_000  # WhatsApp's limit
    return Image.open(BytesIO(answer.content))


def test_an_invitation_has_a_preview_in_the_groups_language(client):
    game = open_lobby(title='Fredag <b>"ø"</b>')
    tables.sit_down(game, guest("Åse"))
    group = group_of(game, language="nb")
    tags = preview_in(client.get(f"/join/{link_key(group)}/", headers=ENGLISH))
    assert tags["og:title"] == group.name
    assert tags["og:locale"] == "nb_NO"
    assert "Kari og Åse" in tags["og:description"]
    assert tags["twitter:card"] == "summary_large_image"
    assert picture_at(client, tags["og:image"]).size == (1200, 630)


def test_it_names_only_active_members_and_the_terms_only_of_a_lobby():
    group = group_of(start(2))
    before = preview_of(link_key(group))
    group.members.filter(name="Ola").update(status=Member.Status.REMOVED)
    after = preview_of(link_key(group))
    assert (after.picture.company, after.picture.terms) == ("With Kari", "")
    assert after.picture_link != before.picture_link


def test_a_large_group_is_counted_rather_than_listed():
    group = group_of(open_lobby())
    Member.objects.bulk_create(Member(group=group, name=f"Venn {n}") for n in range(20))
    assert preview_of(link_key(group)).picture.company.endswith("Venn 5 and 14 others")


def test_a_link_to_one_game_shows_nothing_of_its_group():
    game = open_lobby()
    group = group_of(game, name="The circle")
    group.members.create(name="Solveig")
    preview = preview_of(key_of(game, "invitation"))
    assert (preview.title, preview.picture.company) == ("Fredagsspill", "With Kari")
    fill_with_bots(game)
    assert preview_of(key_of(game, "invitation")) is None


@pytest.mark.parametrize("change", [close_link, renew_link])
def test_a_closed_or_renewed_link_has_no_picture(client, change):
    game = start(2)
    link = preview_of(link_key(group_of(game))).picture_link
    assert client.get(link).status_code == 200
    change(game.group, game.host)
    assert client.get(link).status_code == 404


def test_a_shared_result_has_a_preview_until_it_is_withdrawn(client):
    game = shared_game()
    group_of(game, language="nb")
    tags = preview_in(client.get(f"/g/{game.code}/story/?key={share_key(game)}", headers=ENGLISH))
    winners = game.seats.filter(hand__team=game.winner)
    assert " og ".join(map(str, winners)) in tags["og:description"]
    with translation.override("nb"):
        assert tags["og:description"].startswith(headline(game, seats_of(game)))
    assert tags["og:url"].endswith(f"/story/?key={share_key(game)}")
    assert picture_at(client, tags["og:image"]).size == (1200, 630)
    links.share(game, game.host, shared=False)
    assert client.get(tags["og:image"]).status_code == 404


def test_no_other_key_gives_a_results_preview(client):
    game = shared_game()
    links.allow_spectators(game, game.host, allowed=True)
    key = spectator_key(game)
    story = client.get(f"/g/{game.code}/story/?key={key}")
    assert story.status_code == 200
    assert share_key(game) not in story.text
    for wrong in (key, "", "ø"):
        assert client.get(f"/g/{game.code}/result.png", {"key": wrong}).status_code == 404


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Bjørn Åse Ærlig Ωμέγα Дмитрий 🦊", "Bjørn Åse Ærlig Ωμέγα Дмитрий 🦊"),
        ("👍🏽 ❤️", "👍 ❤"),
        ("𝓚𝓪𝓻𝓲", "Kari"),
        ("Li 李小龙", "Li …"),
    ],
)
def test_only_what_the_fonts_have_is_drawn(typed, drawn):
    assert lettering.drawable(typed) == drawn


@pytest.mark.parametrize("text", ["W" * 500, "🎲" * 60, "Anne-Margrethe " * 20])
def test_a_long_text_is_cut_to_its_room(text):
    block = lettering.fit(text, 600, 72, 48, lines=2)
    assert len(block.lines) == 2
    assert block.lines[-1].endswith("…")
    assert all(lettering.width_of(line, block.size) <= 600 for line in block.lines)


def test_odd_names_leave_the_rim_alone():
    def rim(name):
        teams = tuple(TeamLine(suit, name, 12) for suit in "SHDC")
        picture = Image.open(BytesIO(draw(ResultPicture(name, name, teams, name))))
        return picture.crop((1160, 0, 1200, 630)).tobytes()

    assert rim("W" * 300) == rim("\u200d\u0301\n") == rim("")


def test_past_the_limit_only_pictures_that_are_already_drawn_are_given(client):
    known = InvitationPicture("Hei", "Fredag", "", "")
    png = store.png_of(known)
    store._drawn_at.extend([time.monotonic()] * store.DRAWINGS_A_MINUTE)
    try:
        assert store.png_of(known) is png
        answer = client.get(f"/join/{invite_key(open_lobby(title='Not yet drawn'))}/preview.png")
    finally:
        store._drawn_at.clear()
    assert (answer.status_code, answer["Retry-After"]) == (429, "60")


def test_pillow_is_not_loaded_before_a_picture_is_drawn():
    program = "import sys, django; django.setup(); import config.urls; print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT) == b"False\n"
