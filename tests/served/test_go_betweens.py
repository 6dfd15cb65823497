"""The site behind real nginx and Caddy, and in front of real PgBouncer."""

import os
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
import requests

from config.ops import doctor
from tests.support.go_betweens import (
    BARE_NGINX,
    MANUALS_NGINX,
    caddy,
    certificate,
    nginx,
    pgbouncer,
)
from tests.support.pages import forms_of, text_of
from tests.support.programs import free_port

pytestmark = pytest.mark.served


def use_the_site_at(url):
    """Be refused a sign-in, open a table, and hear on its stream what is then said there."""
    browser = requests.Session()
    browser.headers["Origin"] = url

    def post(address, **form):
        token = {"csrfmiddlewaretoken": browser.cookies["partners_csrf"]}
        answer = browser.post(address, form | token, timeout=60)
        assert (answer.status_code, answer.url.startswith(url)) == (200, True), text_of(answer)
        return answer

    assert forms_of(browser.get(f"{url}/accounts/login/", timeout=60).text)
    post(f"{url}/accounts/login/", login="nobody@example.org", password="wrong")
    table = post(f"{url}/new/", name="Kari", players=8, length="days").url
    with browser.get(f"{table}events/", stream=True, timeout=60) as stream:
        lines = stream.iter_lines(chunk_size=1)
        assert b"event: status" in lines
        assert b"event: changed" in lines
        post(f"{table}say/", text="Hei!")
        assert b"event: changed" in lines


def see_as_the_site(settings, site):
    """Let this process's doctor have the site's settings."""
    settings.SECRET_KEY = (site.folder / "data/secret_key").read_text().strip()
    settings.SITE_URL = site.env["SITE_URL"]
    settings.TRUSTED_PROXIES = int(site.env.get("TRUSTED_PROXIES", 0))


def test_with_the_manuals_settings_it_works_behind_each_proxy_and_the_doctor_names_what_is_amiss(
    site, settings, tmp_path, monkeypatch
):
    port, tls = free_port(), certificate(tmp_path)
    url = f"https://127.0.0.1:{port}"
    site.env |= {"SITE_URL": url, "TRUSTED_PROXIES": "1"}
    see_as_the_site(settings, site.start("web"))
    with pytest.raises(doctor.CheckFailed, match=r"does not answer \(.*Connection refused"):
        doctor.site_url()
    with caddy(port, site, tls), pytest.raises(doctor.CheckFailed, match=r"TLS .*self.signed"):
        doctor.site_url()
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tls))

    for proxy in (nginx(port, site, MANUALS_NGINX, tls), caddy(port, site, tls)):
        with proxy:
            use_the_site_at(url)
            assert "leads to this site" in doctor.site_url()
    with nginx(port, site, BARE_NGINX, tls):
        use_the_site_at(url)

    for location, cause in {
        BARE_NGINX: "no X-Forwarded-For",
        MANUALS_NGINX.replace("$scheme", "http"): "X-Forwarded-Proto",
        MANUALS_NGINX.replace("$proxy_add_x_forwarded_for", "::1,::1"): "TRUSTED_PROXIES is 1",
        MANUALS_NGINX.replace("$host", "web"): "pass Host on",
        "return 200;": "not as this site",
        "return 301 /elsewhere;": "redirects to",
    }.items():
        with nginx(port, site, location, tls), pytest.raises(doctor.CheckFailed, match=cause):
            doctor.site_url()
    assert "Traceback" not in site.log


def test_a_site_that_knows_of_no_proxy_works_behind_a_bare_one(site, settings):
    port = free_port()
    url = site.env["SITE_URL"] = f"http://127.0.0.1:{port}"
    see_as_the_site(settings, site.start("web"))
    with nginx(port, site, BARE_NGINX):
        use_the_site_at(url)
    with caddy(port, site):
        use_the_site_at(url)
        with pytest.raises(doctor.CheckFailed, match="Set it to 1"):
            doctor.site_url()


@pytest.mark.stack
@pytest.mark.skipif(not os.environ.get("TEST_DATABASE_URL"), reason="real stack only")
def test_through_pgbouncer_it_migrates_leaves_no_lock_plays_and_backs_up(empty_site):
    site, direct = empty_site, empty_site.env["DATABASE_URL"]
    site.env |= {"SECRET_KEY": "s" * 50, "VAPID_KEY": "v" * 43}
    with pgbouncer(direct) as site.env["DATABASE_URL"]:
        # With no DATA_DIR in common, only the database can make these two take turns.
        with ThreadPoolExecutor() as machines:
            folders = [str(site.folder / name) for name in ("data", "other")]
            list(machines.map(lambda folder: site.run("demo", DATA_DIR=folder), folders))
        with psycopg.connect(direct) as database:
            locks = """SELECT FROM pg_locks JOIN pg_database ON oid = database
                WHERE locktype = 'advisory' AND datname = current_database()"""
            assert database.execute(locks).rowcount == 0
        use_the_site_at(site.start("web").url)
        site.run("backup")
    assert "Traceback" not in site.log
