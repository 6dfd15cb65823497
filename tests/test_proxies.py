"""Whatever a proxy says or leaves out, a visitor gets a page or the cause."""

import pytest

from accounts.common.limits import network_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("proxies", "forwarded_for", "visitor"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        (2, "192.0.2.9, 192.0.2.1, 192.0.2.2", "192.0.2.1"),
        (2, "192.0.2.1", "192.0.2.1"),
        (1, "192.0.2.1:5678", "192.0.2.1"),
        (1, "[2001:db8::1]:5678", "2001:db8::/64"),
        (1, "unknown", "127.0.0.1"),
        (1, "", "127.0.0.1"),
    ],
)
def test_a_sign_in_is_counted_against_the_address_that_the_proxies_vouch_for(
    client, settings, proxies, forwarded_for, visitor
):
    settings.TRUSTED_PROXIES = proxies
    form = {"login": "nobody@example.org", "password": "wrong"}
    answer = client.post("/accounts/login/", form, headers={"X-Forwarded-For": forwarded_for})
    assert (answer.status_code, network_of(answer.wsgi_request)) == (200, visitor)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"X-Forwarded-Proto": "HTTPS, http"}, 200),
        ({"X-Forwarded-Proto": "http", "Sec-Fetch-Mode": "navigate"}, 200),
        ({"X-Forwarded-Proto": "http"}, 301),
    ],
)
def test_only_a_visitor_who_surely_came_without_tls_is_redirected(
    client, settings, headers, status
):
    settings.TRUSTED_PROXIES = 1
    settings.SECURE_SSL_REDIRECT = True
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    assert client.get("/rules/", headers=headers).status_code == status


def test_only_the_sites_own_doctor_is_told_of_the_proxies(client):
    assert "X-Doctor" not in client.get("/healthz", headers={"X-Doctor": "a guess"})
