"""The files of a new site, and of a new page in one."""

from scholarfolio.starter.folder import create_site, require_empty
from scholarfolio.starter.site import site_files

__all__ = ["create_site", "require_empty", "site_files"]
