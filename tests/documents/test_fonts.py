"""Other scripts print properly, or the CV is left out: never empty boxes."""

import subprocess
import sys

import pytest
import typst
from support import CONF, run_cli, write_files

from scholarfolio.documents.pdf import fonts

needs_noto = pytest.mark.skipif(
    "Noto Serif CJK SC" not in typst.Fonts().families(), reason="install fonts-noto-cjk"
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

    def build(env):
        with monkeypatch.context() as patch:
            for name, value in env.items():
                patch.setenv(name, value)
            command = [sys.executable, "-X", "utf8", "-m", "sphinx", "-W", site, tmp_path / "out"]
            log = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
        made = {path.parent.name: path.read_bytes() for path in tmp_path.glob("out/*/*/cv.pdf")}
        return made, [line for line in log.splitlines() if "font" in line and "note" in line]

    with_fonts, _ = build({})
    assert {"ada", "li"} <= with_fonts.keys()
    for _ in ("fonts removed", "cached"):
        made, (notice,) = build(no_fonts)
        assert made == {"ada": with_fonts["ada"]}
        assert "Li Wen (李文), Sam Example (🏆)" in notice
        assert "fonts-noto-cjk" in notice
        assert "fonts-noto-color-emoji" in notice
    assert "cv.pdf" not in (tmp_path / "out/people/li/index.html").read_text("utf-8")
    assert (tmp_path / "out/people/li/resume.json").is_file()
    assert run_cli("check", cwd=site, env=no_fonts).returncode == 0
    assert build({})[0] == with_fonts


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
