"""Other scripts print properly, or the CV is left out: never empty boxes."""

import subprocess
import sys

import pytest
import typst
from support import CONF, build, run_cli, write_files

from scholarfolio.documents.pdf import fonts
from scholarfolio.model.typed_text import PRIVATE_USE

needs_noto = pytest.mark.skipif(
    not {"Noto Serif CJK SC", "Noto Serif Bengali"} <= {*typst.Fonts().families()},
    reason="install fonts-noto-cjk and fonts-noto-core",
)
LAB = {
    "conf.py": CONF,
    "index.md": "# Lab\n",
    "people/ada/index.md": "---\nname: Ada Okafor\n---\n:::{award} Łódź, Việt Nam ✓\n:::\n",
    "people/li/index.md": "---\nname: Li Wen\nnative_name: 李文\n---\n:::{award} Cup\n:::\n",
    "people/sam/index.md": "---\nname: Sam Example\n---\n:::{award} Cup 🏆\n:::\n",
}


@pytest.fixture
def no_fonts(tmp_path):
    """The environment of a machine that has none."""
    if sys.platform != "linux":
        pytest.skip("only on Linux does fontconfig say where the fonts are")
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><dir>{tmp_path}/none</dir></fontconfig>")
    return {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}


@needs_noto
@pytest.mark.parametrize(
    ("language", "words", "face"),
    [
        ("en", "港研之星", "CJKsc"),
        ("en", "臺灣大學", "CJKtc"),
        ("en", "東京のテスト", "CJKjp"),
        ("en", "한국어", "CJKkr"),
        ("ja", "骨", "CJKjp"),
        ("zh_TW", "骨", "CJKtc"),
    ],
)
def test_cjk_is_set_in_its_regions_shapes(make_cv, language, words, face):
    _, pdf = make_cv(f"# CV\n\nSee {words}\n", language=language)
    assert words in "".join(pdf.set_in(face))


@needs_noto
def test_without_fonts_the_build_passes_and_says_so_once(tmp_path, no_fonts, monkeypatch):
    write_files(site := tmp_path / "site", LAB)

    def sphinx_build(env):
        with monkeypatch.context() as patch:
            for name, value in env.items():
                patch.setenv(name, value)
            command = [sys.executable, "-X", "utf8", "-m", "sphinx", "-W", site, tmp_path / "out"]
            log = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
        made = {path.parent.name: path.read_bytes() for path in tmp_path.glob("out/*/*/cv.pdf")}
        return made, [line for line in log.splitlines() if "font" in line and "note" in line]

    with_fonts, _ = sphinx_build({})
    assert {"ada", "li"} <= with_fonts.keys()
    for _ in ("fonts removed", "cached"):
        made, (notice,) = sphinx_build(no_fonts)
        assert made == {"ada": with_fonts["ada"]}
        assert "Li Wen (李文), Sam Example (🏆)" in notice
        assert "fonts-noto-cjk" in notice
        assert "fonts-noto-color-emoji" in notice
    assert "cv.pdf" not in (tmp_path / "out/people/li/index.html").read_text("utf-8")
    assert (tmp_path / "out/people/li/resume.json").is_file()
    assert run_cli("check", cwd=site, env=no_fonts).returncode == 0
    assert sphinx_build({})[0] == with_fonts


def test_the_characters_that_get_no_trial_run_are_all_in_typsts_fonts():
    usual = [c for c in map(chr, range(0x3000)) if not fonts.UNUSUAL.match(c)]
    assert "é" in usual
    source = b"#for style in (text, emph, strong) { style(sys.inputs.text) }"
    pdf = typst.compile(
        source, sys_inputs={"text": "".join(usual)}, ignore_system_fonts=True, pdf_standards="a-2b"
    )
    assert pdf.startswith(b"%PDF")


def test_macos_and_windows_have_their_own_fonts():
    mac = {"Songti SC", "PingFang SC", "Hiragino Mincho ProN", "AppleMyungjo"}
    assert fonts.families("李", "ja", mac)[1:4] == [
        "Hiragino Mincho ProN",
        "Songti SC",
        "AppleMyungjo",
    ]
    assert fonts.families("李", "en", {"SimSun", "Malgun Gothic"})[1:3] == [
        "SimSun",
        "Malgun Gothic",
    ]


@needs_noto
@pytest.mark.parametrize(
    ("words", "face"),
    [
        ("क्षितिज", "Devanagari"),
        ("ݐݑݐ", "Arabic"),
        ("ຜູ້ຊ່ວຍ", "Lao"),
        ("শ্রী", "Bengali"),
        ("ผู้", "Thai"),
    ],
)
def test_a_shaped_script_is_set_in_its_own_font(make_cv, words, face):
    _, pdf = make_cv(f"# CV\n\n{words} $\\text{{{words}}}$\n")
    assert pdf.set_in(face)
    assert pdf.set_in("Math") == pdf.set_in("Mono") == []


@needs_noto
@pytest.mark.parametrize(
    ("font", "face"),
    [("New Computer Modern", "SerifDevanagari"), ("Noto Sans Devanagari", "SansDevanagari")],
)
def test_a_templates_font_serves_a_shaped_script_only_if_it_has_it(make_cv, font, face):
    layout = '#import "/_scholarfolio/body.typ": cv, render\n'
    layout += f'#set text(font: "{font}")\n#render(cv.body)'
    _, pdf = make_cv("# CV\n\nक्षितिज\n", {"cv.typ": layout}, scholarfolio_cv_template="cv.typ")
    assert pdf.set_in(face) and not pdf.set_in("Math")


@pytest.mark.parametrize("words", ["क्षितिज", "محمد", "ຜູ້", "শ্রী"])
def test_a_font_that_only_this_machine_lacks_is_a_note(tmp_path, no_fonts, words):
    files = {"conf.py": CONF, "index.md": f"---\nname: Ada\n---\n:::{{award}} {words}\n:::\n"}
    write_files(site := tmp_path / "site", files | {".readthedocs.yaml": "- fonts-noto-core\n"})
    result = run_cli("check", cwd=site, env=no_fonts)
    assert result.returncode == 0 and "no CV was made" in result.stdout + result.stderr


def test_a_font_that_the_host_would_lack_too_is_a_problem(tmp_path, no_fonts):
    files = {"conf.py": CONF, "index.md": "---\nname: Ada\n---\n:::{award} ผู้\n:::\n"}
    write_files(site := tmp_path / "site", files | {".readthedocs.yaml": "- fonts-noto-cjk\n"})
    result = run_cli("check", cwd=site, env=no_fonts)
    said = " ".join((result.stdout + result.stderr).split())
    assert result.returncode == 1 and "index.md:4" in said
    assert "add it to the packages in .readthedocs.yaml" in said


def test_words_symbols_become_real_characters_everywhere(make_cv):
    files = {
        "index.md": "---\nname: Ada Okafor\nrole: \uf062 tester\n---\n",
        "refs.bib": "@misc{a, author={Okafor, Ada}, title={At 10 \uf06dm\ufffc}, year=2020}",
    }
    page = "# CV\n\n\uf0b7\ta \uf0a7 b \uf0d8 c\ufffc \uf0a3 \uf06c \ufffd\n\n\uf06c\tround\n"
    site, pdf = make_cv(page, files)
    for text in (pdf.text, site.text("cv.html") + site.text("index.html")):
        for words in ("• a ▪ b ➢ c ≤ λ \ufffd", "• round", "β tester", "At 10 μm"):
            assert words.replace(" ", "") in text.replace(" ", "")


@needs_noto
@pytest.mark.parametrize("character", ["\ue000", "\uf8ff", "\U000f0001", "\u0378", "\U00018b00"])
def test_a_character_that_no_font_has_is_a_problem_at_each_line(make_cv, character):
    files = {
        "a.md": f"# Not in the CV {character}\n",
        "talks.md": f"# Talks\n\n:::{{talk}} Tides\n\nOf {character}\n:::\n",
        "refs.bib": "@misc{a, author={Okafor, Ada},\n title={A \ue001}, year=2020}",
    }
    if not PRIVATE_USE.match(character):
        del files["refs.bib"]
    places = ["refs.bib:2"] if "refs.bib" in files else []
    site, pdf = make_cv(files=files, problems=len(places) + 1)
    assert pdf is None
    assert [problem.partition(": ")[0] for problem in site.problems] == [*places, "talks.md:5"]
    assert all("no PDF was made" in problem for problem in site.problems)
    assert build(site.root).problems == site.problems
