"""Checks that any page must pass: axe-core, the width of the screen, and the Nu HTML checker."""

import json
import shutil
import subprocess

import pytest
from support import QUICK_JAVA, node_file

AUDIT = """async () => {
  document.querySelectorAll("details").forEach((each) => (each.open = true));
  // Colours are judged at the end of their change from one theme to the other.
  document.getAnimations().forEach((each) => each instanceof CSSTransition && each.finish());
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  const found = violations.map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 120)}`);
  // furo hides the page's overflow, so measure the body rather than look for a scroll bar.
  return document.body.scrollWidth > innerWidth ? [...found, "wider than the screen"] : found;
}"""


def faults(page):
    """What is wrong in light and in dark. One load serves both, since it costs more than a check."""
    page.evaluate(node_file("axe-core/axe.min.js").read_text("utf-8"))
    found = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found += [f"{scheme}, {fault}" for fault in page.evaluate(AUDIT)]
    return found


def html_errors(*folders):
    if not shutil.which("java"):
        pytest.skip("put java on PATH")
    checker = node_file("vnu-jar/build/dist/vnu.jar")
    command = [
        "java",
        *QUICK_JAVA,
        "-jar",
        checker,
        "--errors-only",
        "--skip-non-html",
        "--format",
        "json",
        *folders,
    ]
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stderr)
    return sorted({(each["message"], each.get("extract")) for each in report["messages"]})[:9]
