"""The fonts that a build publishes: their characters, sizes, licences and addresses."""

import re
import subprocess
import sys

import pytest
from fontTools.ttLib import TTFont
from samples import MANY_ALPHABETS
from support import CONF, build, differences, write_files

from scholarfolio.model.presets import PRESETS

FOLDER = "_static/scholarfolio/fonts"
HOME = "---\nname: Ada Okafor\ncv: false\n---\n\nI study tides.\n"


def fonts_of(site, page="index.html"):
    """The files that a page declares, by the first part of their names."""
    addresses = re.findall(r"url\(([^)]*\.woff2)\)", site.read(page))
    files = [((site.out / page).parent / address).resolve() for address in addresses]
    return {file.name.partition(".")[0]: file for file in files}


def characters(file):
    return set(map(chr, TTFont(file).getBestCmap()))


def published(site):
    return {file.name for file in site.out.glob(f"{FOLDER}/*")}


@pytest.mark.parametrize("preset", PRESETS)
def test_many_alphabets_fit_the_budget_with_their_licences(make_site, preset):
    site = make_site({"index.md": f"{HOME}\n{MANY_ALPHABETS}"}, scholarfolio_preset=preset)
    fonts = fonts_of(site)
    assert sum(file.stat().st_size for file in fonts.values()) <= 150_000
    # Geist has no Greek alphabet, and its ω has the shape of Ω.
    lacking = set(re.findall("[Ͱ-Ͽ]", MANY_ALPHABETS)) if preset == "minimal" else set()
    for style in ("", "-Italic"):
        assert (
            set(MANY_ALPHABETS) - characters(fonts[PRESETS[preset].text.family + style]) == lacking
        )
    for name, file in fonts.items():
        licence = site.read(f"{FOLDER}/{name.removesuffix('-Italic')}-OFL.txt")
        notice, _, terms = licence.partition("This Font Software")
        assert "SIL OPEN FONT LICENSE" in terms
        assert "Reserved" not in notice  # or else a subset would need another name
        names = TTFont(file)["name"]
        assert "Copyright" in names.getDebugName(0)
        assert "Open Font License" in names.getDebugName(13)


def test_over_the_budget_the_rarest_letters_are_left_to_the_system(make_site):
    letters = " ".join(
        map(chr, [*range(0xC0, 0x250), *range(0x400, 0x460), *range(0x1EA0, 0x1EFA)])
    )
    files = {"index.md": f"{HOME}\n{letters}", "notes.md": "# Mỹ"}
    fonts = fonts_of(make_site(files, scholarfolio_preset="editorial"))
    assert 100_000 < sum(file.stat().st_size for file in fonts.values()) <= 150_000
    assert characters(fonts["Literata"]) & set("ỷỹ") == {"ỹ"}


def test_the_letters_of_every_place_are_kept(make_site):
    site = make_site({
        "conf.py": f'{CONF}scholarfolio_footer = "à"\ncopyright = "á"\nscholarfolio_labels = {{"Search": "â"}}\n'
        'bibtex_bibfiles = ["cited.bib"]',
        "index.md": "---\nname: Adã\nrole: ä\ninterests: [å]\nlinks:\n  æ: https://example.org\n---\n"
        "ç <b>&egrave;</b> e\u0301 {cite}`c`\n\n:::{talk} ê\n:at: ë\n:where: ì\n:with: A. ý\n:links: [þ](https://example.org)\n:when: 2020\n:::\n\n"
        ":::{dropdown} í\nî\n:::\n\n```{bibliography}\n```",
        "posts/a.md": "---\ndate: 2020-01-01\ntitle: ï\nsummary: ð\ntags: ñ\n---\n# ò",
        "refs.bib": r"@article{a, title={\'o}, author={Adã and B. ô}, journal={õ}, year=2020, abstract={ö}, keywords={ø}}",
        "cited.bib": "@book{c, title={ù}, editor={A. ú}, publisher={û}, year=2020}",
    })  # fmt: skip
    kept = characters(fonts_of(site)["Inter"])
    assert set("àáâãäåæçèéêëìíîïðñòóôõöøùûýþÇ") - kept == set()
    assert "ü" not in kept


def test_the_letters_of_contacts_and_toctrees_are_kept(make_site):
    home = "---\nname: Ada\nemail: đ@example.org\nphone: ħ 1\n---\n```{toctree}\nĥ <a>\n```"
    site = make_site({"index.md": home, "a.md": "# A"})
    assert characters(fonts_of(site)["Inter"]) & set("đħĥü") == set("đħĥ")


@pytest.mark.parametrize(
    ("preset", "files", "settings", "letters"),
    [
        ("modern", {"_templates/a.html": ""}, {"templates_path": ["_templates"]}, "äŁóźĳ"),
        ("minimal", {"_static/custom.css": ""}, {}, "äŁóź"),
        ("modern", {"conf.py": f'{CONF}extensions += ["sphinx.ext.todo"]'}, {}, "äŁóź"),
        ("editorial", {}, {"scholarfolio_style": "apa"}, "äÉñ"),
    ],
)
def test_words_that_we_do_not_read_get_spare_letters(make_site, preset, files, settings, letters):
    fonts = fonts_of(make_site({"index.md": HOME} | files, scholarfolio_preset=preset, **settings))
    assert set(letters) <= characters(fonts[PRESETS[preset].text.family])
    assert sum(file.stat().st_size for file in fonts.values()) <= 150_000


def test_a_combining_mark_is_kept_only_if_the_face_places_it_on_every_letter(make_site):
    def marks(words):
        site = make_site({"index.md": f"{HOME}\n{words}"})
        return characters(fonts_of(site)["Inter"]) & {"\u0301", "\u0304"}

    assert marks("Ẹ\u0301 x\u0304") == {"\u0301", "\u0304"}
    assert marks("Ẹ\u0301 x\u0304 и\u0301") == {"\u0304"}


def test_hidden_text_leaves_no_trace_in_the_fonts(make_site):
    def files(word, formula):
        both = f"{word} ${formula}$"
        entry = f"title={{{both}}}, author={{Ada Okafor}}, year=2020"
        return {
            "conf.py": f'{CONF}scholarfolio_footer = "A <!-- {word} -->"\nbibtex_bibfiles = ["cited.bib"]',
            "index.md": f"---\nname: Ada Okafor\naliases: [{word}]\n# {word}\n---\n$x % {word}$ <!-- {both} --> {{cite}}`seen`\n\n"
            f":::{{only}} draft\n{both} {{cite}}`unseen`\n:::\n\n:::{{only}} cv\n{both} {{cite}}`unseen`\n:::\n\n"
            f"```{{raw}} latex\n{word}\n```\n\n```{{bibliography}}\n```\n\n[^unused]: {both}",
            "plan.md": f"---\ndraft: true\n---\n# {both}",
            "old.rst": f"Old\n===\n\n.. {word}\n\n.. |unused| replace:: {word}\n",
            "_private/cv.md": f":::{{grant}} {both}\n:::",
            "_private/refs.bib": f"@article{{p, {entry}}}",
            "refs.bib": f"@article{{a, title={{T}}, author={{Ada Okafor}}, year=2020, annote={{{both}}}}}\n"
            f"% @article{{b, {entry}}}\n@article{{c, {entry}, hidden={{true}}}}",
            "cited.bib": f"@book{{unseen, {entry}}}\n@book{{seen, title={{T}}, year=2020, abstract={{{both}}}}}",
        }

    plain = published(make_site(files("word", "y")))
    assert any(name.startswith("STIX") for name in plain)
    assert published(make_site(files("Żółw", r"\aleph"))) == plain


def test_a_new_letter_renames_the_fonts_on_every_page_and_the_old_ones_go(make_site, tmp_path):
    bib = "@article{a, title={Tides}, author={Ada Okafor}, year=2020}"
    site = make_site({"index.md": HOME, "notes.md": "# Notes", "refs.bib": bib})
    for change, is_new in [
        ({"notes.md": "# Notes\n\nQuiz 7: “why” — 潮汐?"}, False),
        ({"notes.md": "# Notes\n\nŁódź"}, True),
        ({"refs.bib": bib.replace("Tides", r"Tid\v{e}s of $\xi$")}, True),
        ({"refs.bib": bib}, True),
        ({"conf.py": f'{CONF}scholarfolio_preset = "minimal"'}, True),
    ]:
        before = published(site)
        site = make_site(change)
        assert (published(site) != before) == is_new, change
    assert differences(site.out, build(site.root, out=tmp_path / "cold").out) == []
    assert {name.partition(".")[0] for name in published(site)} == {
        *("Geist", "Geist-Italic", "Geist-OFL", "GeistMono", "GeistMono-OFL")
    }


@pytest.mark.parametrize("builder", ["html", "dirhtml"])
def test_each_language_has_its_own_letters_at_any_depth(make_site, builder):
    site = make_site({
        "conf.py": f'{CONF}scholarfolio_languages = ["en", "pl", "zh"]',
        "index.md": HOME,
        "index.pl.md": "Badam pływy.",
        "refs.bib": "@article{a, title={On $x$}, author={Ada Okafor}, year=2020}",
    }, builder)  # fmt: skip
    for page in ("papers/a/index.html", "pl/index.html", "pl/papers/a/index.html"):
        assert [file.is_file() for file in fonts_of(site, page).values()] == [True] * 4
    english, polish, chinese = (
        characters(fonts_of(site, f"{folder}index.html")["Inter"]) & set("ł“…")
        for folder in ("", "pl/", "zh/")
    )
    assert (english, polish, chinese) == (set("“…"), set("ł“…"), set())


def test_another_theme_gets_only_the_mathematics_font(make_site):
    site = make_site({"index.md": f"{HOME}\n$x$"}, html_theme="alabaster")
    assert published(site) == {fonts_of(site)["STIXTwoMath"].name, "STIXTwoMath-OFL.txt"}


def test_the_mathematics_font_is_small_and_fetched_early_only_for_a_formula(make_site):
    raw = "# Notes\n\n<math><mi>&beta;</mi><mo>&#x2297;</mo></math>"
    site = make_site({"index.md": HOME, "notes.md": raw, "more.md": "# More\n\n$\\oint$"})
    file = fonts_of(site)["STIXTwoMath"]
    assert file.stat().st_size < 30_000
    assert characters(file) & set("β𝛽⊗∮⊕") == set("β𝛽⊗∮")
    preload = "link[rel=preload][href*=STIX]"
    assert [len(site.page(name).select(preload)) for name in ("index.html", "notes.html")] == [0, 1]


def test_no_code_of_the_font_packages_runs(tmp_path):
    write_files(tmp_path, {"conf.py": CONF, "index.md": HOME})
    command = [sys.executable, "-X", "importtime", "-m", "sphinx", "-q", ".", "_build"]
    imports = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, check=True
    ).stderr
    assert "uharfbuzz" in imports
    assert "fontpkg" not in imports
