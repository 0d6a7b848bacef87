"""A .bib file that is only offered for download loses what is commented out in it."""

import pytest

from scholarfolio.outputs.cleaning import write_cleaned

ENTRY = "@article{%s, author={Ada Okafor}, title={Tides}, journal={J}, year=2020}"


@pytest.mark.parametrize("hidden", ["/* %s */", "; %s", "\\begin{comment}\n%s\n\\end{comment}"])
def test_an_entry_in_a_comment_is_removed(tmp_path, hidden):
    (source := tmp_path / "a.bib").write_text(f"{ENTRY % 'shown'}\n{hidden % (ENTRY % 'hush')}\n")
    assert write_cleaned(source, copy := tmp_path / "copy.bib")
    assert "shown" in copy.read_text() and "hush" not in copy.read_text()


@pytest.mark.parametrize(
    "hidden",
    [
        "\n%% %s\n",
        " %% %s\n",
        "\n; %s\n",
        " /* %s */",
        "\n\xa0%% %s\n",
        f"\n%% {'long ' * 300}%s\n",
    ],
)
def test_a_field_in_a_comment_is_removed(tmp_path, hidden):
    text = (ENTRY % "shown").replace(" year", hidden % "note = {hush}," + " year")
    (source := tmp_path / "a.bib").write_text(text, "utf-8")
    assert write_cleaned(source, copy := tmp_path / "copy.bib")
    assert "2020" in copy.read_text() and "hush" not in copy.read_text()
