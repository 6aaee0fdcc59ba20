from ipaddress import ip_address, ip_network

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from starlette.datastructures import Headers

from atlas.visitors import identify

PROXY = "10.0.0.1"
one_setup = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture(autouse=True)
def off_spaces(monkeypatch):
    monkeypatch.delenv("SPACE_ID", raising=False)


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, PROXY),
        ({"SPACE_ID": "owner/atlas"}, "192.0.2.3"),
        ({"SPACE_ID": "owner/atlas", "ATLAS_TRUSTED_PROXIES": 0}, PROXY),
        ({"ATLAS_TRUSTED_PROXIES": 2}, "192.0.2.2"),
        ({"ATLAS_TRUSTED_PROXIES": 3}, "192.0.2.1"),
        ({"ATLAS_TRUSTED_PROXIES": 4}, PROXY),
    ],
)
def test_the_header_counts_only_as_far_as_proxies_are_trusted(configure, variables, expected):
    configure(**variables)
    headers = {"X-Forwarded-For": "192.0.2.1, 192.0.2.2,192.0.2.3", "X-Real-IP": "192.0.2.9"}
    assert identify(PROXY, headers) == expected


def test_a_repeated_header_is_read_as_one_list(configure):
    configure(ATLAS_TRUSTED_PROXIES=1)
    headers = Headers(raw=[(b"x-forwarded-for", b"192.0.2.1"), (b"x-forwarded-for", b"192.0.2.2")])
    assert identify(PROXY, headers) == "192.0.2.2"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (" 192.0.2.1\r\n", "192.0.2.1"),
        ("192.0.2.1:5000", "192.0.2.1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:DB8:0:1:2:3:4:5", "2001:db8:0:1::/64"),
        ("[2001:db8:0:1::9]:443", "2001:db8:0:1::/64"),
        ("[2001:db8:0:2::9]", "2001:db8:0:2::/64"),
        ("fe80::1%eth0", "fe80::/64"),
        ("hidden", PROXY),
        ("192.0.2.1,", PROXY),
        ("", PROXY),
    ],
)
def test_each_visitor_has_one_spelling(configure, written, expected):
    configure(ATLAS_TRUSTED_PROXIES=1)
    assert identify(PROXY, {"x-forwarded-for": written}) == expected


def test_callers_with_no_address_share_one_allowance():
    assert identify(None, {}) == identify("a socket", {}) == "unknown"


@one_setup
@given(st.text() | st.ip_addresses().map(str), st.ip_addresses())
def test_nothing_that_a_visitor_sends_changes_who_they_are(configure, forged, address):
    configure(ATLAS_TRUSTED_PROXIES=1)
    visitor = identify(PROXY, {"x-forwarded-for": f"{forged}, {address}"})
    assert visitor == identify(str(address), {})
    assert (getattr(address, "ipv4_mapped", None) or ip_address(address)) in ip_network(visitor)


@one_setup
@given(st.none() | st.text(), st.text() | st.text("0123456789abf.:[]%/, "), st.integers(0, 3))
def test_garbage_gives_an_address_or_nobody(configure, peer, header, proxies):
    configure(ATLAS_TRUSTED_PROXIES=proxies)
    visitor = identify(peer, {"x-forwarded-for": header})
    assert visitor == "unknown" or ip_network(visitor).prefixlen in (32, 64)
