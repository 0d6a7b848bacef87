from browser_fixtures import browser, visit

__all__ = ["browser", "visit"]
