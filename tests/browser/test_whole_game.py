"""Against the served site, with its real worker."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.chromium import DESKTOP, PHONE, follow_link, hurry, make_move
from tests.support.programs import WHILE_BOTS_THINK, eventually


@pytest.mark.whole_story
def test_a_host_and_guests_go_from_the_home_page_to_a_finished_game(site, smtp, new_page):
    site.start()
    host = new_page(DESKTOP)
    hurry(host)
    host.goto(site.url)
    host.get_by_role("link", name="Open a table").click()
    host.get_by_label("Your name").fill("Kari")
    host.get_by_text("More", exact=True).click()
    host.get_by_label("How many will play?").fill("4")
    expect(host.get_by_label("3 teams of 2")).to_be_checked()
    host.get_by_label("2 teams of 2").check()
    host.get_by_label("A short game over days").check()
    host.get_by_role("button", name="Open the table").click()
    invite = host.get_by_label("Invite link", exact=True).input_value()
    pages = [host]
    for name in ("Åse", "Ola"):
        pages.append(page := new_page(PHONE))
        hurry(page)
        page.goto(invite)
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Sit down").click()
        page.get_by_label("Your email address").fill(f"guest{len(pages)}@example.com")
        page.get_by_role("button", name="Email me").click()
        host.get_by_role("button", name=f"Remove {name}").wait_for()
        (confirmation,) = eventually(lambda: smtp.to(f"guest{len(pages)}@example.com"))
        follow_link(new_page(), confirmation.link)
    host.get_by_role("button", name="2 teams of 2").click()
    for page in pages:
        page.locator("#stage").wait_for()
        expect(page.locator("#chat")).to_be_hidden()

    followed = set()

    def play_a_round():
        for number, page in enumerate(pages, 1):
            subject = "A war needs your roll" if page.query_selector("[name=roll]") else "Your turn"
            if (
                number > 1
                and subject not in followed
                and page.query_selector("[name=roll], [name=play]")
            ):
                inbox = f"guest{number}@example.com"
                mails = eventually(
                    lambda i=inbox, s=subject: [m for m in smtp.to(i) if s in m.subject]
                )
                hurry(elsewhere := new_page())
                follow_link(elsewhere, mails[-1].link)
                eventually(lambda e=elsewhere: make_move(e))
                elsewhere.close()
                page.reload()
                followed.add(subject)
            make_move(page)
        return all(page.query_selector("a[download]") for page in pages)

    eventually(play_a_round, 600, pause=WHILE_BOTS_THINK)
    assert followed == {"Your turn", "A war needs your roll"}
    expect(host.locator(".seat .team")).to_have_count(4)
    record = host.request.get(host.url + "record.json").json()
    assert [len(added) for added in record["proof"]["contributions"]] == [32, 32, 32, 0]


def test_the_tables_first_load_is_at_most_100_kb(site, new_page):
    (link,) = site.start().demo(1)
    signed_in = follow_link(new_page(), link)
    page = new_page(storage_state=signed_in.context.storage_state())
    requests = []
    page.context.on("requestfinished", lambda request: requests.append(request))
    page.goto(signed_in.url, wait_until="load")
    page.wait_for_selector("#live:not([data-rewind-to]) .card")
    sizes = {request.url: request.sizes()["responseBodySize"] for request in requests}
    assert any(re.search(r"htmx.*\.js", url) for url in sizes)
    assert sum(sizes.values()) <= 100_000, sizes
