"""The small pages that lead from old addresses to new ones."""

from collections.abc import Callable
from pathlib import Path, PurePosixPath

from scholarfolio.content.redirects import Redirects
from scholarfolio.ext.core.settings import place_in_conf
from scholarfolio.ext.core.templates import View
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.problems import Problem
from scholarfolio.outputs.folder import OutputFolder


def write_redirects(
    view: View, root: Path, folder: OutputFolder, file_of: Callable[[str], str]
) -> list[Problem]:
    site = view.site
    redirects = Redirects(site.urls, site.page_names, file_of)
    redirects.add_pages(site.catalog)
    if not site.urls.languages.is_later:
        redirects.add_papers(site.catalog)
        redirects.add_setting(site.settings.redirects, lambda old: place_in_conf(root, old))
    redirects.add_html_twins()
    for file, (target, where) in redirects.files.items():
        if taken := next((str(p) for p in PurePosixPath(file).parents if str(p) in folder), ""):
            message = f'"{taken}" cannot redirect, since a file is published there; remove it'
            redirects.problems.append(Problem(where, message, "link"))
            continue
        is_web = is_allowed_url(target)
        address = target if is_web else "../" * file.count("/") + target or "./"
        canonical = target if is_web else site.urls.base and site.urls.base + target
        if file not in folder:
            folder.write(file, view.render("standalone", "redirect", address, canonical))
    return redirects.problems
