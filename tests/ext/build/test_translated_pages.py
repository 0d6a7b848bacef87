"""What a translation takes from its original, and what is said where the two disagree."""

import re
import textwrap

import pytest
from blog_samples import build_apart, notebook, text_cell
from pypdf import PdfReader
from support import CONF, write_files

TWO = CONF + 'scholarfolio_languages = ["en", "de"]\n'
LABELS = 'scholarfolio_labels = {"de": {"tides": "Gezeiten", "Students": "Studierende"}}'
CV = """
    # CV

    ## Studies

    :::{education} PhD
    :when: 2016 - 2021
    :::

    ## Honours

    :::{award} Small Prize
    :when: 2023
    :::
    """
TALKS = """
    # Talks

    :::{talk} Tides
    :at: Tide Days
    :when: Mar 2025
    :amount: €1,500
    :slides: https://example.org/slides
    :::

    :::{talk} Waves
    :when: Jun 2024

    Told with spoons.
    :::
    """


@pytest.fixture
def translated(make_site):
    def make(original, translation, **files):
        pages = {
            "cv.md": original,
            "cv.de.md": translation,
            "index.md": "---\nname: Ada Okafor\n---",
        }
        return make_site({"conf.py": TWO + LABELS, **pages, **files})

    return make


def outline(site, name="de/cv.html"):
    return [each.rstrip("#") for each in site.texts(name, "article :is(h2, h3, .sf-entry-title)")]


def printed(site, name="de/cv.pdf"):
    return " ".join(page.extract_text() for page in PdfReader(site.out / name).pages)


def places(site):
    return [problem.partition(": ")[0] for problem in site.problems]


@pytest.mark.parametrize(
    ("headings", "expected"),
    [
        ("## Studium\n## Preise", "Studium PhD Preise Small Prize"),
        ("## Ausbildung", "Ausbildung PhD Honours Small Prize"),
        ("## Preise {#honours}\n## Studium", "Preise Small Prize Studium PhD"),
        ("## 奖项{#Honours}", "Studies PhD 奖项 Small Prize"),
        ("(honours)=\n## Preise\n## Studium", "Preise Small Prize Studium PhD"),
        ("## Preise\n:::{award} Preis\n:when: 2023\n:::\n## Studium", "Preise Preis Studium PhD"),
        ("", "Studies PhD Honours Small Prize"),
    ],
)
def test_headings_are_paired(translated, headings, expected):
    site = translated(CV, f"# Vita\n\n{headings}\n")
    assert (site.problems, " ".join(outline(site))) == ([], expected)


@pytest.mark.parametrize(
    ("headings", "lines", "words"),
    [
        ("## Studium {#studies}\n## Preise {#honors}", [4], 'did you mean "honours"?'),
        ("## Studium {#studies}\n## Preise {#studies}", [4], "already translated at line 3"),
        ("## Studium", [3], "end this line with {#studies} or {#honours}"),
        ("## Studium\n## Preise\n## Mehr", [3, 4, 5], "it is not clear which heading of cv.md"),
        ("## Studium {#studies}\n## Preise {#honours}\n## Mehr", [5], "cv.md has none left"),
    ],
)
def test_a_heading_in_doubt_is_a_problem(translated, headings, lines, words):
    site = translated(CV, f"# Vita\n\n{headings}\n")
    assert sorted(places(site)) == [f"cv.de.md:{line}" for line in lines]
    assert words in site.problems[0]
    assert outline(site)[1::2] == ["PhD", "Small Prize"]


def test_a_kind_that_contradicts_the_order_is_a_problem(translated):
    site = translated(CV, "# Vita\n\n## Auszeichnungen\n## Studium")
    assert outline(site) == ["Auszeichnungen", "Small Prize", "Studium", "PhD"]
    assert places(site) == ["cv.de.md:3"]
    assert "end this line with {#honours} or {#studies}" in site.problems[0]


def test_a_heading_of_another_kind_takes_no_entries(translated):
    site = translated(CV.replace("Honours", "Awards"), "# Vita\n\n## Ausbildung\n## Vorträge")
    assert outline(site) == ["Ausbildung", "PhD", "Auszeichnungen", "Small Prize"]
    assert places(site) == ["cv.de.md:4"]


def test_prose_may_have_headings_of_its_own(translated):
    site = translated("# CV\n\n## A\n\nOne.\n\n## B\n\nTwo.", "# Vita\n\n## Alles\n\nEins, zwei.")
    assert (site.problems, outline(site)) == ([], ["Alles"])


def test_a_name_is_an_anchor_of_its_page_alone(make_site):
    page = (
        "# Page\n\n[Down](#edu) [There](a.md#edu)\n\n## Studies {#edu}\n\n## [Kept]{#kept} `{#x}`"
    )
    site = make_site(
        {"conf.py": TWO, "index.md": page, "a.md": page.replace("{#kept}", ""),
         "a.de.md": "# Seite\n\n[Runter](#edu)\n\n## Mehr\n\n## Studium {#edu}"}
    )  # fmt: skip
    assert site.problems == site.dead_links() == []
    assert outline(site, "index.html") == ["Studies", "Kept {#x}"]
    assert site.page("de/a.html").select_one("article p a")["href"] == "#studium"
    assert site.page("de/index.html").select("article p a")[1]["href"] == "a.html#studium"


def test_a_heading_alone_keeps_all_that_the_original_has_under_it(translated):
    original = """
        # CV

        ## Skills

        {.lead}
        Knots.[^1] See [the list][list].

        ::::{tab-set}
        :::{tab-item} Boats
        Dinghies.
        :::
        ::::

        <div hidden>

        Secret.

        </div>

        ```{include} parts/_more.md
        :relative-docs: ../
        ```

        ## Hobbies

        Rowing.

        [list]: https://example.org/list
        [^1]: Bowlines.
        """
    more = ":::{dropdown} More\n[Home](../index.md)\n:::"
    site = translated(
        original, "# Vita\n\n## Können\n\n## Freizeit\n\nRudern.", **{"parts/_more.md": more}
    )
    assert site.problems == site.dead_links() == []
    page = site.page("de/cv.html")
    assert page.select_one("#konnen p.lead")["lang"] == "en"
    assert page.select_one('#konnen a[href="https://example.org/list"]')
    assert "Dinghies" in page.select_one("#konnen .sd-tab-set").text
    assert page.select_one("#konnen details a")["href"] == "index.html"
    assert "Bowlines" in page.text
    assert not re.search("Rowing|Secret", site.read("de/cv.html"))


def test_a_retyped_entry_gives_words_and_takes_facts(translated):
    retyped = """
        # Vorträge

        :::{talk} Wellen
        :when: Juni 2024
        :::

        :::{talk} Gezeiten
        :when: März 2025
        :amount: 1.500 €

        Mit Tassen.
        :::
        """
    site = translated(TALKS, retyped)
    assert site.problems == []
    assert site.texts("de/cv.html", "#waves, #tides") == [
        "Juni 2024 Wellen Told with spoons.",
        "März 2025 Gezeiten Tide Days · 1.500 € Mit Tassen. Folien",
    ]


@pytest.mark.parametrize(
    ("entry", "words", "titles"),
    [
        ("Gezeiten\n:when: Mar 2025\n:amount: 15 €", '":amount:" differs', ["Gezeiten", "Waves"]),
        ("Tides\n:title-de: Flut\n:when: 2019", '":when:" differs', ["Flut", "Waves"]),
        ("Gezeiten\n:when: 2019\n\nPrivat.[^1]", "cv.md has no such {talk}", ["Tides", "Waves"]),
        ("Gezeiten", "it is not clear which {talk}", ["Tides", "Waves"]),
    ],
)
def test_an_entry_that_contradicts_its_original_is_a_problem(translated, entry, words, titles):
    note = "\n\n[^1]: Privat." if "[^1]" in entry else ""
    site = translated(TALKS, f"# Vorträge\n\n:::{{talk}} {entry}\n:::{note}")
    assert (places(site), outline(site)) == (["cv.de.md:3"], titles)
    assert words in site.problems[0]
    assert all(each in site.text("de/cv.html") for each in ("März 2025", "€1,500"))
    assert not re.search("2019|Privat", site.text("de/cv.html") + printed(site))


@pytest.mark.parametrize(
    "other", ["<!--\n:::{award} Withdrawn\n:at: Club\n:when: 2023\n:::\n-->\n", ""]
)
def test_a_date_alone_does_not_pair_an_entry_whose_original_is_gone(translated, other):
    retyped = ":::{award} Entzogen\n:when: 2023\n:::\n"
    places_of = ("", retyped) if other else (retyped, "")
    site = translated(
        textwrap.dedent(CV) + other,
        "# Vita\n## Studium {{#studies}}\n{}## Preise {{#honours}}\n{}".format(*places_of),
    )
    assert outline(site) == ["Studium", "PhD", "Preise", "Small Prize"]
    assert ["this entry is left out" in each for each in site.problems] == [True]


def test_what_the_original_hides_stays_hidden_when_it_is_retyped(translated):
    original = "# CV\n\n::::{only} cv\n## Grants\n:::{grant} Kelp\n:when: 2020\n:::\n::::"
    site = translated(original, "# Vita\n\n## Mittel\n:::{grant} Tang\n:when: 2020\n:::")
    assert site.problems == []
    assert re.search("(?is)Mittel.*Tang", printed(site))
    published = "".join(p.read_text("utf-8") for p in site.out.glob("de/**/*.[hj][ts][mo]*"))
    assert not re.search("(?i)Mittel|Tang\\b|Kelp", published)


def test_a_list_holds_the_originals_items_in_the_translations_look(translated):
    posts = {f"posts/{n}.md": f"---\ndate: 202{n}-01-01\ntags: tides\n---\n# P{n}" for n in (1, 2)}
    site = translated(
        "# CV\n\n:::{posts}\n:tags: tides\n:::",
        "# Vita\n\n:::{posts}\n:tags: gezeiten\n:limit: 1\n:layout: list\n:::",
        **posts,
    )
    assert places(site) == ["cv.de.md:3"]
    assert '":limit:" differs from the original at cv.md:3' in site.problems[0]
    assert site.texts("de/cv.html", ".sf-rows .sf-card-title") == ["P2", "P1"]


def test_a_list_of_the_translation_alone_takes_translated_words_and_is_noted(translated):
    kit = {"people/kit.md": "---\nname: Kit Orrin\ngroup: Students\n---"}
    site = translated("# CV", "# Vita\n\n:::{people}\n:group: studierende\n:::", **kit)
    assert (site.problems, site.texts("de/cv.html", ".sf-card-title")) == ([], ["Kit Orrin"])
    assert "cv.de.md:3: only this language shows this" in site.log


def test_entries_go_to_a_list_of_their_kind_that_only_the_translation_has(translated):
    site = translated(CV, "# Vita\n\nKurz.\n\n:::{entries} education award\n:::\n\nEnde.")
    assert site.problems == []
    assert re.search("Kurz.*PhD.*Small Prize.*Ende", site.text("de/cv.html"))


@pytest.mark.parametrize(
    "own", ["", "```{include} prizes.md\n```", "```{include} prizes.de.md\n```"]
)
def test_an_included_pages_entries_are_shown_once(translated, own):
    prizes = {"prizes.md": ":::{award} Kelp\n:when: 2024\n:::"}
    prizes["prizes.de.md"] = ":::{award} Kelp-Preis\n:when: 2024\n:::"
    site = translated("# CV\n\n```{include} prizes.md\n```", f"# Vita\n\n{own}", **prizes)
    assert site.problems == []
    assert site.text("de/cv.html").count("Kelp") == printed(site).count("Kelp") == 1


def test_restructured_text_is_completed_too(make_site):
    talk = ".. talk:: {}\n   :when: {}\n\n   Words.\n\n"
    original = f"Old\n===\n\nTalks\n-----\n\n{talk.format('A', 2020)}{talk.format('B', 2021)}"
    own = f"Alt\n===\n\nReden\n-----\n\n{talk.format('Be', 2021)}"
    site = make_site({"conf.py": TWO, "index.md": "# Lab", "a.rst": original, "a.de.rst": own})
    assert (site.problems, outline(site, "de/a.html")) == ([], ["Reden", "A", "Be"])


def test_front_matter_adds_links_and_keeps_facts(make_site):
    site = make_site({
        "conf.py": TWO,
        "index.md": "---\nname: Ada Okafor\nlinks:\n  github: ada\n  Lab: https://example.org/lab\n"
        "  Blog: https://example.org/en\n---",
        "index.de.md": "---\nlinks:\n  - Labor: https://example.org/lab\n"
        "  - Blog: https://example.org/de\n  - Verein: https://example.org/club\n---",
        "posts/a.md": "---\ndate: 2021-03-04\n---\n# A",
        "posts/a.de.md": "---\ndate: 4. März 2021\n---\n# A",
        "posts/b.md": "---\ndate: 2020-01-02\n---\n# B",
        "posts/b.de.md": "---\ndate: 2024-01-02\n---\n# B",
    })  # fmt: skip
    links = site.page("de/index.html").select(".sf-profile li a")
    assert [(each.text, each["href"].rpartition("/")[2]) for each in links][:4] == [
        ("GitHub", "ada"), ("Labor", "lab"), ("Blog", "de"), ("Verein", "club"),
    ]  # fmt: skip
    assert "2020" in site.text("de/posts/b.html")
    assert re.findall(r'(\S+):2: "date" is taken from', site.log) == ["posts/b.de.md"]


def test_old_addresses_work_in_each_language(make_site):
    site = make_site({
        "conf.py": TWO + 'scholarfolio_redirects = {"/gone/": "b", "/de/weg/": "b"}',
        "index.md": "# Lab",
        "a.md": "---\nredirect_from: /old/\n---\n# A",
        "a.de.md": "---\nredirect_from: /alt/\n---\n# A",
        "b.md": "---\nredirect_from: [/older.html, /../x]\n---\n# B",
    })  # fmt: skip
    assert places(site) == ["b.md:2"]
    leads = {
        "old/index.html": "../a.html",
        "de/old/index.html": "../../de/a.html",
        "alt/index.html": "../de/a.html",
        "de/older.html": "../de/b.html",
        "de/gone/index.html": "../../de/b.html",
    }
    assert {name: site.page(name).a["href"] for name in leads} == leads
    assert not (site.out / "de/de").exists()


def test_where_someone_is_now_is_said_in_one_language(make_site):
    person = "---\nname: {}\nuntil: 2020\nnow: at Kelp & Co\n---"
    site = make_site({
        "conf.py": TWO,
        "index.md": "# Lab\n\n:::{people}\n:::",
        "people/kit.md": person.format("Kit Orrin"),
        "people/li.md": person.format("Li Wen"),
        "people/li.de.md": "---\nnow: bei Kelp & Co\n---",
    })  # fmt: skip
    notes = site.texts("de/index.html", ".sf-person .sf-note")
    assert notes == ["bis 2020 · now at Kelp & Co", "bis 2020 · jetzt bei Kelp & Co"]
    assert site.texts("de/index.html", "bdi[lang=en]") == ["now at Kelp & Co"]


def test_the_filters_menu_has_translated_tags(make_site):
    bib = "".join(
        f"@misc{{p{n}, title={{T{n}}}, year=2020, keywords={{Tides}}}}" for n in range(10)
    )
    page = "# Lab\n\n:::{publications}\n:::"
    site = make_site({"conf.py": TWO + LABELS, "index.md": page, "refs.bib": bib})
    [option] = site.page("de/index.html").select('select[name=tag] option:not([value=""])')
    assert (option["value"], option.text) == ("Tides", "Gezeiten")


def test_accented_names_sort_with_plain_ones(make_site):
    names = ["Ada Adler", "Émile Étienne", "Łucja Lis", "Øystein Berg", "Zoe Zeller"]
    files = {f"people/{9 - n}.md": f"---\nname: {name}\n---" for n, name in enumerate(names)}
    files |= {f"{9 - n}.md": f"# {name}" for n, name in enumerate(names)}
    site = make_site({"index.md": "# Lab\n\n:::{people}\n:::", **files})
    assert site.texts("index.html", ".sf-person .sf-card-title") == names
    assert [each for each in site.texts("index.html", ".sf-tree a") if each in names] == names


def test_emphasis_closes_beside_cjk_punctuation(make_site):
    lines = {
        "これは**「潮」**です。": "これは<strong>「潮」</strong>です。",
        "*注意。*次に*（波）*へ": "<em>注意。</em>次に<em>（波）</em>へ",
        "**조석(tides)**을 연구": "<strong>조석(tides)</strong>을 연구",
        "是***重点：***的~~旧的。~~新": "是<em><strong>重点：</strong></em>的<s>旧的。</s>新",
        "见**`code`**和": '见<strong><code class="docutils literal notranslate"><span class="pre">code</span></code></strong>和',
        "三 * 四 * 五，变量_名_字": "三 * 四 * 五，变量_名_字",
        "a**(b)**c": "a**(b)**c",
    }
    site = make_site(
        {"index.md": "# Lab\n\n" + "\n\n".join(lines)}, scholarfolio_footer="**注：**文"
    )
    page = site.page("index.html")
    assert [each.decode_contents() for each in page.select("article p")] == [*lines.values()]
    assert page.select_one("footer strong").text == "注："


def test_emphasis_in_front_matter_closes_beside_cjk_punctuation(make_site):
    post = "---\ndate: 2020-01-01\nsummary: 研究**潮汐（tides）**的变化\n---\n# A"
    site = make_site({"index.md": "# Lab", "posts/a.md": post})
    assert site.texts("posts/a.html", ".sf-lead :is(b, strong)") == ["潮汐（tides）"]


def talk(title, when=2020, more=""):
    return f":::{{talk}} {title}\n:when: {when}\n{more}\n:::\n\n"


def sections(*headings):
    return "# CV\n\n" + "".join(f"## {h}\n\n{talk(f'T{n}')}" for n, h in enumerate(headings))


def notes_on_pairs(site):
    return re.findall(r"note: (\S+): only order or spelling .* cv.md: (.*); to confirm", site.log)


@pytest.mark.parametrize(
    ("theirs", "ours", "expected", "noted"),
    [
        ("Invited,Posters", "Poster,Geladen", "Poster T1 Geladen T0", '"Poster" is "Posters" {#posters}'),
        ("Colloquia,Other", "Mehr,Kolloquien", "Mehr T1 Kolloquien T0", '"Kolloquien" is "Colloquia" {#colloquia}'),
        ("Invited,Posters", "Geladen,Poster", "Geladen T0 Poster T1", ""),
        ("Now,Past", "Jetzt,Alt", "Jetzt T0 Alt T1", '"Jetzt" is "Now" {#now}, "Alt" is "Past" {#past}'),
        ("Now,Past", "Alt {#past},Jetzt", "Alt T1 Jetzt T0", ""),
        ("Series 1,Series 2", "Serie 2,Serie 1", "Serie 2 T1 Serie 1 T0",
         '"Serie 2" is "Series 2" {#series-2}, "Serie 1" is "Series 1" {#series-1}'),
    ],
)  # fmt: skip
def test_pairs_by_order_or_spelling_are_noted(translated, theirs, ours, expected, noted):
    site = translated(sections(*theirs.split(",")), "# Vita\n\n## " + ours.replace(",", "\n## "))
    assert (site.problems, " ".join(outline(site))) == ([], expected)
    assert [pairs for _, pairs in notes_on_pairs(site)] == [noted] * bool(noted)


def test_a_page_has_one_note_on_its_pairs_for_all_levels_and_audiences(translated):
    original = f"# CV\n## A\n### B\n{talk('T1')}### C\n{talk('T2')}## D\n{talk('T3')}## E\nText.\n"
    site = translated(
        original + f"\n::::{{only}} cv\n## F\n{talk('T4')}::::",
        "# Vita\n## U\n### V\n### W\n## X\n## Y\n\n::::{only} cv\n## Z\n::::",
    )
    [(place, pairs)] = notes_on_pairs(site)
    assert (site.problems, place) == ([], "cv.de.md:2")
    assert "".join(re.findall(r'"(.)"', pairs)) == "UAVBWCXDZF"


CITED = {
    "conf.py": TWO + 'bibtex_bibfiles = ["cited.bib"]\nnumfig = True',
    "cited.bib": "@book{marsh, author={Marsh, Edith}, title={Salt Diaries}, year=1999}",
}


@pytest.mark.parametrize("role", ["cite", "footcite"])
@pytest.mark.parametrize(
    "own", ["", "## Literatur\n\nText.", "LIST\n\n## Literatur", "## Literatur\n\nLIST"]
)
def test_a_bibliography_is_inherited_once(translated, role, own):
    cite, works = f"{{{role}}}`marsh`", f"```{{{role.removesuffix('cite')}bibliography}}\n```"
    site = translated(
        f"# CV\n\nSee {cite}.\n\n## Works\n\n{works}",
        f"# Vita\n\nSiehe {cite}.\n\n{own.replace('LIST', works)}",
        **CITED,
    )
    assert site.problems == site.dead_links() == []
    assert site.text("de/cv.html").count("Salt Diaries") == printed(site).count("Salt Diaries") == 1


@pytest.mark.parametrize("own", ["", "```{toctree}\nMehr <more>\n```"])
def test_a_toctree_is_inherited_once(make_site, own):
    site = make_site({
        "conf.py": TWO,
        "index.md": "# Lab\n\nWords.\n\n```{toctree}\nmore\n```",
        "index.de.md": f"# Labor\n\nWorte.\n\n{own}",
        "more.md": "# More",
    })  # fmt: skip
    assert site.problems == []
    assert site.texts("de/index.html", ".toctree-wrapper a") == ["Mehr" if own else "More"]


@pytest.mark.parametrize("is_retyped", [False, True])
@pytest.mark.parametrize(
    ("target", "reference", "shown"),
    [
        (r"\begin{equation} a=b \label{one} \end{equation}", r"\eqref{one}", "(1)"),
        ("```{math}\n:label: one\na=b\n```", "{eq}`one`", "(1)"),
        ("```{math}\n:label: one\na=b\n```", "[](#one)", "(1)"),
        ("```{table} a=b\n:name: one\n|x|\n|-|\n|y|\n```", "{numref}`one`", "Tab. 1"),
        ("(one)=\n```{table} a=b\n|x|\n|-|\n|y|\n```", "{numref}`one`", "Tab. 1"),
    ],
)
def test_inherited_text_keeps_what_it_refers_to(translated, target, reference, shown, is_retyped):
    site = translated(
        f"# CV\n\n## A\n\nWords.\n\n{target}\n\n$$c=d$$\n\n## B\n\nBy {reference}.",
        f"# Vita\n\n## X\n\nWorte.\n\n{target * is_retyped}\n\n## Y",
        **CITED,
    )
    text = site.text("de/cv.html")
    assert site.problems == site.dead_links() == []
    assert (text.count("a=b"), f"By {shown}." in text) == (1, True)
    assert not re.search("Words|c=d", text)


def test_an_amount_is_reworded_only_with_its_value_and_currency(translated):
    amounts = [("$1.2M", "12 Mrd. $"), ("€12,500", "12.500 $"), ("£40k", "40.000 £")]
    original, own = (
        "".join(talk(f"T{n}", 2020 - n, f":amount: {each}") for n, each in enumerate(side))
        for side in zip(*amounts, strict=True)
    )
    site = translated(f"# CV\n{original}", f"# Vita\n{own}")
    assert sorted(places(site)) == ["cv.de.md:2", "cv.de.md:7"]
    assert site.texts("de/cv.html", ".sf-entry-facts") == ["$1.2M", "€12,500", "40.000 £"]


@pytest.mark.parametrize("box", ["{}", "::::{{dropdown}} More\n{}::::"])
def test_entries_that_are_retyped_in_another_order_keep_the_others_around_them(translated, box):
    years = {"New": 2025, "Kelp": 2024, "Tang": 2024, "Old": 2020, "Older": 2019}
    site = translated(
        "# CV\n" + box.format("".join(talk(*each) for each in years.items())),
        "# Vita\n" + box.format(talk("Tang", 2024) + talk("Kelp", 2024)),
    )
    assert (site.problems, outline(site)) == ([], ["New", "Tang", "Kelp", "Old", "Older"])


@pytest.mark.parametrize(
    "opening",
    ["```python", "````", "~~~", ":::{note}", "::::{only} cv", "<pre>", "<!--", "```{note}\n~~~"],
)
def test_a_block_that_is_not_closed_does_not_take_the_originals_entries(translated, opening):
    site = translated(TALKS, f"# Vorträge\n\n{opening}\nx = 1")
    assert outline(site) == ["Tides", "Waves"]
    assert "scholarfolio-original" not in site.read("de/cv.html") + printed(site)
    assert places(site) == ["cv.de.md:3"] * opening.startswith("<")


def test_a_notebook_with_other_entries_than_its_original_is_a_problem(tmp_path):
    pages = {"a": talk("T"), "a.de": "Nichts.", "b": talk("T"), "b.de": talk("Te")}
    files = {f"{n}.ipynb": notebook(text_cell(f"# N\n\n{text}")) for n, text in pages.items()}
    conf = TWO.replace('["scholarfolio"]', '["myst_nb", "scholarfolio"]')
    write_files(tmp_path, {"conf.py": conf, "index.md": "# Lab", **files})
    [problem] = build_apart(tmp_path).problems
    assert re.search("a.de.ipynb.*other entries or lists than a.ipynb; type the same", problem)
