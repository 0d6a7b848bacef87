from service_fixtures import clock, server, site

__all__ = ["clock", "server", "site"]
