"""The HTTP client is made only once a service is asked."""

import pytest

from scholarfolio.model.problems import UserError
from scholarfolio.sources.http import open_http
from scholarfolio.sources.lookup import Lookup


def test_a_useless_proxy_stops_only_a_run_that_asks_a_service(monkeypatch):
    monkeypatch.setenv("https_proxy", "gopher://proxy.invalid")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with open_http() as http:
        assert Lookup(http, print).look_up([]) == {}
        with pytest.raises(UserError, match="is of no use"):
            http()


def test_a_run_has_one_client_and_closes_it():
    with open_http() as http:
        assert (client := http()) is http()
    assert client.is_closed
