import pytest

from scholarfolio.bibliography.bibtex_out import bibtex_of


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Okafor, Ada; Li, Wen", "Ada/Okafor Wen/Li"),
        (r"Ada Okafor \& Wen Li & Jo Park", "Ada/Okafor Wen/Li Jo/Park"),
        ("Okafor, A., Li, W. X., & Park, J.", "A./Okafor W. X./Li J./Park"),
        ("Okafor, Ada, Van Li, Wen", "Ada/Okafor Wen/Van Li"),
        ("A. Okafor, W. Li", "A./Okafor W./Li"),
        ("Ada Okafor, Wen Li and Jo Park", "Ada/Okafor Wen/Li Jo/Park"),
        ("Okafor AN and Li W", "A. N./Okafor W./Li"),
        ("Okafor AN, Li W Jr, The Owl Consortium", "A. N./Okafor W./Li /The Owl Consortium"),
        ("Wen LI and Ada OKAFOR and Jo KIM", "Wen/LI Ada/OKAFOR Jo/KIM"),
        ("Wen Li 0002 and Li 0003, Wen", "Wen/Li Wen/Li"),
        (r"\textbf{Okafor, Ada} and {\bf Wen Li} and <b>Jo Park</b>", "Ada/Okafor Wen/Li Jo/Park"),
        ("{Ada Okafor and Wen Li and Jo Park}", "Ada/Okafor Wen/Li Jo/Park"),
        (r"{Rivers and Lakes} and {Clay \& Fire, Ltd}", "/Rivers and Lakes /Clay & Fire, Ltd"),
        ("The ATLAS Collaboration and Meta AI", "/The ATLAS Collaboration /Meta AI"),
        (r"{\v S}{\'a}rka {\L}uc and {\'E}mile d'Or and M&uuml;ller, J",
         "Šárka/Łuc Émile/d'Or J/Müller"),
        ("Ada Okafor, Jr. and Li, Wen, III", "Ada/Okafor Wen/Li"),
        ("林晚舟，欧阳澄、林, 晚", "/林晚舟 /欧阳澄 晚/林"),
        ("Okafor, Ada, PhD and Li, Wen, 1970- and Park, MD", "Ada/Okafor Wen/Li MD/Park"),
        ("A. Okafor, W. Li, and J. Park.", "A./Okafor W./Li J./Park"),
        ("Ada~Okafor and {}", "Ada/Okafor"),
    ],
)  # fmt: skip
def test_lists(paper, read, typed, names):
    authors = paper(f"author = {{{typed}}}").authors
    assert " ".join(f"{author.given}/{author.family}" for author in authors) == names
    (again,) = read(bibtex_of(paper(f"author = {{{typed}}}"))).papers
    assert again.authors == authors


@pytest.mark.parametrize("end", [" and others", " et al.", ", et al", " and {et al.}", ", et~al."])
def test_unnamed_others(paper, end):
    found = paper(f"author = {{Okafor, Ada{end}}}")
    assert ([a.display for a in found.authors], found.more_authors) == (["Ada Okafor"], True)


@pytest.mark.parametrize(
    ("typed", "symbols"),
    [
        (r"Ada Okafor$^{*,\dagger}$", "*,†"),
        (r"Okafor$^\ast$, Ada", "*"),
        (r"Okafor, Ada\textsuperscript{1}", "1"),
        (r"Ada Okafor{\dag}", "†"),
        (r"*Okafor\#, Ada", "*#"),
        ("Ada Okafor (*)", "*"),
        ("Ada Okafor (co-first author)", "(co-first author)"),
    ],
)
def test_marks(paper, typed, symbols):
    (author,) = paper(f"author = {{{typed}}}").authors
    assert (author.display, author.symbols) == ("Ada Okafor", symbols)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ("author = {Okafor, Ada, Li}", "commas are unclear"),
        ("author = {Okafor, Ada}, author+an = {2=equal}", "from 1 to 1"),
        ("author = {Okafor, Ada}, author+an = {equal}", '"equal" in its author+an'),
    ],
)
def test_problems(read, fields, words):
    (problem,) = read(f"@misc{{k, title = {{T}}, {fields}}}").problems
    assert words in problem.message
