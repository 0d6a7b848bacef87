import pytest
from filled_forms import ASSET, phone_photo
from service_fixtures import clock, server, site

__all__ = ["clock", "server", "site"]


@pytest.fixture(autouse=True)
def attachments(server, monkeypatch):
    monkeypatch.setenv("SCHOLARFOLIO_ATTACHMENTS_URL", server.url)
    server.on(ASSET, phone_photo())
