"""Search and the list filter have one idea of a match, and it holds on real sites."""

import csv
import json
import random
import re
from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect
from samples import ADA, many_papers
from support import CONF, REPO, build, corpus, write_files

from scholarfolio.bibliography.library import parse_library
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.slugs import slugify
from scholarfolio.outputs.search.words import address_word, words_of
from scholarfolio.references.house import HouseStyle
from scholarfolio.references.style import citation
from scholarfolio.references.styles import SHORT_NAMES, load_style
from scholarfolio.storage.cache import NoCache

#: Each paper's title, its author, and any other fields.
PAPERS = {
    "ai": ("AI for the Shore", "Wen Li"),
    "aim": ("Aiming at Rain", "Wenjie Liu"),
    "acl": ("Notes from ACL", "Søren Møller"),
    "naacl": ("Notes from NAACL", "Lech Wałęsa"),
    "joined": ("Multimodal Kelp", "Jo Großmann"),
    "hyphen": ("Multi-modal Kelp", "Seán O’Brien"),
    "apart": ("Multi-agent Modal Logic", "Đặng Işık"),
    "gpt": ("Asking GPT-2 and Qwen2.5", "Андрей Ёлкин"),
    "quote": ("You’re “Surely” Joking", "Οδυσσέας Ψ"),
    "spaced": ("Fine Tuning of LLMs, 20–24", "Bo Zed"),
    "tuning": ("Fine-tuning an LLM in 2024", "Bo Zed"),
    "zh": ("基于BERT的茶园研究", "张三"),
    "ja": ("ガラスのデータベース", "Bo Zed"),
    "ko": ("한국어형태소분석", "Bo Zed"),
    "hi": ("हिन्दी किताब", "Bo Zed"),
    "th": ("การประมวลผลภาษาไทย", "Bo Zed"),
    "cpp": ("Templates in C++17 and PointNet++", "Robert Hard"),
    "cs": (r"Generics in C\#", "Jo Roberts"),
    "greek": (r"$\alpha$-Synuclein, NF-κB and ΛCDM", "Bo Zed"),
    "named": ("Alpha-synuclein and NF-kappaB", "Bo Zed"),
    "maths": (r"Sorting in $O(n \log n)$", "Bo Zed"),
    "grouped": ("Counting 70,000 Shells and 5,300,000 Grains", "Bo Zed"),
    "bare": ("Counting 70000 Gulls in 1987,655 Nests", "Bo Zed"),
    "doi": ("One", "Bo Zed", "doi={10.5555/S01(20)3.1}"),
    "longer": ("Two", "Bo Zed", "doi={10.5555/S01(20)3.12}"),
    "eprint": ("Three", "Bo Zed", "journal={J}, eprint={2001.01234}, archivePrefix={arXiv}"),
    "old": ("Four", "Bo Zed", "journal={J}, eprint={math.GT/0309136}, archivePrefix={arXiv}"),
    "linked": ("Five", "Bo Zed", "url={https://www.example.org/2024.sea-long.28/}"),
    "journal": ("Six", "Bo Zed", "doi={10.1038/s41586-020-2649-2}"),
    "rxiv": ("Seven", "Bo Zed", "doi={10.1101/2020.01.02.123456}"),
    "locks": ("Les écluses du canal", "Eva Müller", "year=2019"),
    "lock": ("L’écluse de mer", "Max Mueller and Per Århus", "year=2021"),
    "spaced19": ("COVID 19 and Several Animations", "Bo Zed"),
    "joined19": ("Covid19 for a Poet", "Bo Zed"),
    "british": ("Modelling the Colours of Optimised Centres", "Bo Zed"),
    "tenses": ("Caring for Studies: News of Two Analyses", "Bo Zed"),
    "plurals": (
        "Helices, Indices, Data, Criteria, Nuclei, Larvae, Stomata, Axes, Leaves, Mice",
        "Bo Zed",
    ),
    "singulars": ("Matrix, Spectrum, Phenomenon, Locus, Corpus, Vertex, Ammonium, Minus", "Bo Zed"),
    "compound": ("A Dataset of MS Lesions", "Bo Zed"),
    "lesions": ("Lesions of a Time Scale", "Bo Zed"),
    "winter": (
        "Winter tides",
        "Jan-Peter van Dijk",
        "journal={Coastal Notes}, year=2018, volume=3, pages={141--145}",
    ),
    "sequel": ("Winter tides, again?", "Jan-Peter van Dijk", "year=2017"),
}
#: What is typed, and all that it finds.
QUERIES = {
    "AI": "ai", "aim": "aim", "ACL": "acl", "Wen Li": "ai", "Li Wen": "ai", "W. Liu": "aim",
    "Moller": "acl", "MØLLER": "acl", "Walesa": "naacl", "grossmann": "joined", "dang isik": "apart",
    "obrien": "hyphen", "O'Brien": "hyphen", "brien sean": "hyphen", "елкин": "gpt", "οδυσσεας": "quote",
    "multimodal": "joined hyphen", "multi-modal": "joined hyphen", "multi‑modal": "joined hyphen",
    "modal": "hyphen apart", "odal": "", "GPT2": "gpt", "gpt-2": "gpt", "ＧＰＴ２": "gpt", "gpt3": "",
    "qwen-2.5": "gpt", "you're": "quote", "youre": "quote", '"surely"': "quote", "(joking)": "quote",
    "fine-tuning": "spaced tuning", "LLM fine": "spaced tuning", "2024": "tuning", "kelp rain": "",
    "BERT": "zh", "茶园": "zh", "bert的茶": "zh", "园茶": "", "张三": "zh", "データ": "ja", "ﾃﾞｰﾀ": "ja",
    "カラス": "", "형태소": "ko", "किताब": "hi", "कातिब": "", "ภาษา": "th", "constructor": "", "[kelp\\": "joined hyphen",
    "C++": "cpp", "c#": "cs", "csharp": "cs", "F#": "", "pointnet": "cpp",
    "Roberts": "cs", "Robert": "cpp", "Harding": "", "J. Roberts": "cs", "n log n": "maths",
    "alpha-synuclein": "greek named", "α-synuclein": "greek named", "NF-kappaB": "greek named",
    "lambdaCDM": "greek", "CDM": "greek", "10.5555/S01(20)3.1": "doi", "10.5555/": "doi longer",
    "https://doi.org/10.5555/S01%2820%293.1?via=x": "doi", "DOI 10.5555/S01(20)3.12": "longer",
    "arXiv 2001.01234": "eprint", "https://arxiv.org/abs/2001.01234v2?context=cs": "eprint",
    "arxiv.org/abs/math.GT/0309136": "old",
    "70,000": "grouped bare", "70000": "grouped bare", "5300000": "grouped", "655": "bare",
    "arXiv:2001.01234 [cs.CL]": "eprint", "arXiv:2001.01234v2 [cs.CL] 5 Jun 2024": "eprint",
    "arXiv preprint arXiv:2001.01234, 2020.": "eprint", "https://doi.org/10.48550/arXiv.2001.01234": "eprint",
    "https://huggingface.co/papers/2001.01234": "eprint", "https://arxiv.org/pdf/2001.01234v1.pdf": "eprint",
    "https://link.example.com/article/10.5555/S01(20)3.1": "doi", "example.com/doi/pdf/10.5555/S01(20)3.12?x=1": "longer",
    "https://example.com/doi/10.5555/S01(20)3.1/full#s2": "doi", "https://example.com/pdf/10.5555%2FS01(20)3.1.pdf": "doi",
    "https://example.org/article?id=10.5555/S01(20)3.1&type=print": "doi", "Zed, B. (n.d.). One. doi:10.5555/S01(20)3.1.": "doi",
    "https://www.nature.com/articles/s41586-020-2649-2": "journal", "https://example.com/10.5555/S01(20)3.9": "",
    "https://www.biorxiv.org/content/10.1101/2020.01.02.123456v2.full.pdf": "rxiv",
    "http://example.org/2024.sea-long.28": "linked", "example.org/2024.sea-long.28.pdf": "linked",
    "https://www.example.org/2024.sea-long.2": "",
    "l'écluse": "locks lock", "écluses": "locks lock", "d’écluses canal": "locks", "Mueller": "locks lock",
    "Müller": "locks lock", "Muller": "locks", "Aarhus": "lock", "pot": "", "Mueller's canal": "locks",
    "Müller et al. 2019": "locks", "(Mueller et al., 2021a)": "lock", "Mueller and Århus 2021": "lock", "Mueller等 2021": "lock",
    "covid19": "spaced19 joined19", "COVID 19": "spaced19 joined19", "covid-19": "spaced19 joined19", "covid": "spaced19 joined19",
    "severe": "", "animal": "", "animate": "", "animation": "spaced19", "shores": "ai", "counted gull": "bare",
    "modeling color": "british", "optimize center": "british", "study analysis": "tenses", "cared": "tenses",
    "cars": "", "template": "cpp", "multimodals": "joined hyphen",
    "helix index datum criterion nucleus larva stoma axis leaf mouse": "plurals", "ammonia": "", "minis": "",
    "matrices spectra phenomena loci corpora vertices": "singulars", "data set": "compound", "data sets lesion": "compound",
    "Dr. Roberts": "cs", "Prof Jo Roberts": "cs", "Prof. Dr.-Ing. J. Roberts": "cs", "professor müller canal": "locks",
    "MS lesions": "compound", "Dr. Kelp": "", "Coastal Notes, vol. 3, pp. 141–145": "winter",
    "[4] J.-P. van Dijk, “Winter tides,” Coast. Notes, vol. 3, pp. 141–145, Jan. 2018.": "winter",
    "van Dijk JP. Winter tides. Coastal Notes [Internet]. 2018;3:141-5.": "winter",
    "van Dijk, J.-P. (2018) 'Winter tides', Coastal Notes, 3, doi:10.5555/unknown.": "winter",
    "van Dijk JP. Winter tides in Norway. Coastal Notes. 2018;3:141-5.": "", "van Dijk, Winter tides, insulin": "",
    "Nobody N. Winter tides. Coastal Notes. 2018;3:141-5.": "",
}  # fmt: skip
#: What is typed so far, and all that it finds until Enter is pressed.
UNFINISHED = {
    "liu wenj": "aim",
    "multi‑mod": "joined hyphen",
    "car": "tenses",
    "new": "tenses",
    "plus": "cpp",
    "Dr. Wałę": "naacl",
}

#: Asks each query as a reader would, with no round trip to the test between them.
SEARCH = """async (queries) => {
  const form = document.querySelector(".sf-search-page");
  const replies = [];
  for (const query of queries) {
    form.elements.q.value = query;
    form.requestSubmit();
    while (form.querySelector("[aria-busy]")) await new Promise((resume) => setTimeout(resume));
    const hits = [...form.querySelectorAll("li a")].map((link) => link.pathname.split("/latest/")[1] + link.hash);
    replies.push({ hits, status: form.querySelector("[role=status]").textContent });
  }
  return replies;
}"""


def search_all(visit, site, queries):
    replies = visit(site, "search.html").evaluate(SEARCH, list(queries))
    return dict(zip(queries, replies, strict=True))


def test_search_and_the_filter_find_the_same(visit, make_site):
    bib = "".join(
        f"@misc{{{key}, title={{{title}}}, author={{{author}}}, people={{ada-okafor}}, {''.join(more)}}}\n"
        for key, (title, author, *more) in PAPERS.items()
    )
    site = make_site({"index.md": ADA, "refs.bib": bib})
    wanted = {query: set(keys.split()) for query, keys in QUERIES.items()}
    replies = search_all(visit, site, [*QUERIES, *UNFINISHED])
    found = {q: {hit.split("/")[1] for hit in r["hits"]} for q, r in replies.items()}
    assert found == wanted | {query: set() for query in UNFINISHED}
    wanted |= {query: set(keys.split()) for query, keys in UNFINISHED.items()}
    page, filtered = visit(site), {}
    for query in wanted:
        page.get_by_label("Filter publications").fill(query)
        links = page.locator(".sf-paper:visible .sf-paper-title a")
        filtered[query] = set(
            links.evaluate_all("(all) => all.map((a) => a.href.split('/').at(-2))")
        )
    assert filtered == wanted


@pytest.mark.parametrize(
    ("language", "title", "found", "missed"),
    [
        ("de", "Häuser im Gezeitenlabor", ["Hauses", "Haeuser", "Gezeiten"], ["Hausrat"]),
        ("fr", "Les chevaux de l'animation", ["cheval", "d'animations"], ["animal"]),
        ("ru", "Книгами", ["книги"], ["книжник"]),
        ("fi", "Taloissa", ["talo"], ["talous"]),
        ("zh_CN", "Several Networks", ["network"], ["severe"]),
    ],
)
def test_search_and_the_filter_know_the_forms_of_the_sites_language(
    visit, make_site, language, title, found, missed
):
    bib = f"{many_papers(10)}@misc{{k, title={{{title}}}, author={{Ada Okafor}}}}"
    site = make_site({"index.md": ADA, "refs.bib": bib}, language=language)
    counts = dict.fromkeys(found, 1) | dict.fromkeys(missed, 0)
    assert {q: len(r["hits"]) for q, r in search_all(visit, site, counts).items()} == counts
    page = visit(site)
    for query, count in counts.items():
        page.locator(".sf-filter input").fill(query)
        expect(page.locator(".sf-paper:visible")).to_have_count(count)


def test_a_hint_offers_two_words_for_one_and_does_not_blame_an_honorific(visit, make_site):
    site = make_site({"index.md": ADA, "refs.bib": "@misc{a, title={A Time Scale}}"})
    for query, hints in {
        "timescale": ["Not on this site: timescale", "Did you mean time scale?"],
        "Dr. Okafr": ["Not on this site: Okafr", "Did you mean Dr. Okafor?"],
    }.items():
        expect(visit(site, f"search.html?q={query}").locator(".sf-hint > span")).to_have_text(hints)


@pytest.mark.parametrize("name", ["house", *SHORT_NAMES])
def test_a_paper_is_the_first_hit_for_its_reference_with_no_identifier(visit, example, name):
    labels = Labels("en")
    style = HouseStyle(labels) if name == "house" else load_style(name, REPO, labels, NoCache())
    pages = {paper["id"]: f"{paper['custom']['page']}index.html" for paper in papers_of(example)}
    papers = parse_library({"refs.bib": (REPO / "refs.bib").read_text("utf-8")}).papers
    identifier = re.compile(r"(doi: )?\S*(10\.\d{4,}/|\d{4}\.\d{4,5}\b)\S*")
    wanted = {identifier.sub("", citation(style, p).plain): pages[p.key] for p in papers[::3]}
    assert len(wanted) > 20
    replies = search_all(visit, example, wanted)
    assert {query: "".join(reply["hits"][:1]) for query, reply in replies.items()} == wanted


def test_the_word_itself_outranks_its_other_forms(visit, make_site):
    bib = "@misc{a, title={Tide Gauge}}\n@misc{b, title={Tides Gauge}}"
    replies = search_all(visit, make_site({"index.md": ADA, "refs.bib": bib}), ["tide", "tides"])
    first = [[hit.split("/")[1] for hit in reply["hits"]] for reply in replies.values()]
    assert first == [["a", "b"], ["b", "a"]]


def test_only_html_that_parts_words_on_the_page_parts_them_in_search(visit, make_site):
    text = "H<sub>2</sub>O on <abbr title='x'>GPU</abbr>s, kelp<br>weed\n\n<ul><li>ebb</li><li>flow</li></ul>"
    counts = {"H2O": 1, "GPUs": 1, "weed": 1, "flow": 1, "kelpweed": 0, "ebbflow": 0}
    replies = search_all(visit, make_site({"index.md": ADA + text}), counts)
    assert {query: len(reply["hits"]) for query, reply in replies.items()} == counts


def test_any_of_three_thousand_authors_is_found_in_a_short_result(visit, make_site):
    names = " and ".join(f"Given{n} Family{n}x" for n in range(3000))
    bib = f"@misc{{big, title={{Muons}}, author={{{names}}}}}\n@misc{{small, title={{Pions}}}}"
    page = visit(
        make_site({"index.md": ADA, "refs.bib": bib}), "search.html?q=Given2222+Family2222x"
    )
    expect(page.locator("main .sf-results li")).to_have_count(1)
    text = page.locator("main .sf-results li").inner_text()
    assert "Muons" in text and len(text) < 400


def test_the_filter_finds_ai_only_where_it_is_a_word(visit, example):
    page = visit(example, "people/weizhe-lin/publications.html")
    rows = page.locator(".sf-paper-main > p").all_text_contents()
    page.get_by_label("Filter publications").fill("AI")
    count = sum(bool(re.search(r"\bAI\b", text)) for text in rows)
    assert count > 0
    expect(page.locator(".sf-paper:visible")).to_have_count(count)


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    """A lab of the owners of the real .bib files, and two invented members with native names."""
    folder, root = corpus("bib-real"), tmp_path_factory.mktemp("real")
    files = {
        "conf.py": CONF,
        "index.md": "# Lab\n",
        "people/li-wen/index.md": "---\nname: Li Wen\nnative_name: 文丽\n---\n",
        "people/min.md": "---\nname: Min Example\nnative_name: 예시민\n---\n",
    }
    with (folder / "SOURCES.tsv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            home = f"people/{row['file'].removesuffix('.bib')}"
            files[f"{home}/index.md"] = f"---\nname: {row['owner']}\ncv: false\n---\n"
            files[f"{home}/refs.bib"] = (folder / row["file"]).read_bytes()
    write_files(root, files)
    return build(root)


@pytest.fixture(params=["example", "real"])
def site(request):
    return request.getfixturevalue(request.param)


def some(queries):
    """About 200, evenly spread."""
    return sorted(queries)[:: len(queries) // 200 or 1]


def papers_of(site):
    return json.loads(site.read("publications.json"))


ABSENT = """insulin banana recipes giraffe volcano saxophone tomato penguin umbrella bicycle chocolate
    dinosaur elephant flamingo gondola harpsichord igloo jellyfish kangaroo lasagna mushroom nutmeg
    octopus pancake quiche raspberry sandwich trombone unicorn vanilla walrus xylophone yoghurt zucchini
    anteater bassoon catapult doughnut inkwell lampshade marmalade networkz onion porridge reindeer
    theatre toboggan wombat 胰岛素 шоколад""".split()  # noqa: SIM905


def test_fifty_absent_words_give_no_hit(visit, site):
    assert len(set(ABSENT)) == 50
    replies = search_all(visit, site, ABSENT)
    assert {word: r for word, r in replies.items() if r["status"] != "Nothing found."} == {}


def test_words_that_only_begin_like_the_sites_give_no_hit(visit, example):
    words = (Path(__file__).parent / "near_words.txt").read_text("utf-8").split()
    assert len(set(words)) == 200
    # The manual is part of the site, and may gain one of the words.
    text = " ".join(path.read_text("utf-8") for path in example.out.rglob("*.html")).lower()
    ending = re.compile("(?:i?e[sd]|ing|s|e|y)$")
    roots = {ending.sub("", word) for word in set(re.findall("[a-z]+", text))}
    words = [word for word in (*words, "severe", "animal") if ending.sub("", word) not in roots]
    assert len(words) > 180
    replies = search_all(visit, example, words)
    assert {word: r for word, r in replies.items() if r["status"] != "Nothing found."} == {}


def owned_titles(site):
    """Each entry and paper of each researcher: the researcher's name, its address and its title."""
    index = json.loads(site.read("_search/index.json"))
    shown = [
        row for name in index["recordFiles"] for row in json.loads(site.read(f"_search/{name}"))
    ]
    return [
        (index["people"][person], link, title)
        for (kind, people, *_), (link, title, *_) in zip(index["records"], shown, strict=True)
        if index["kinds"][kind] not in ("Page", "Person", "Project", "Post")
        for person in people
    ]


def test_a_name_with_two_words_of_a_title_is_in_the_first_three(visit, example):
    items = [
        (name, link, list(dict.fromkeys(re.findall(r"\w{3,}", title.lower()))))
        for name, link, title in owned_titles(example)
    ]
    assert {link for _, link, _ in items} >= {
        f"{paper['custom']['page']}index.html" for paper in papers_of(example)
    }
    assert sum("#" in link for _, link, _ in items) > 50
    chance, asked = random.Random(0), []
    for name, link, words in items:
        words = [word for word in words if word not in ("and", "for", "from", "the", "with")]
        pairs = list(combinations(words, 2)) or [words]
        # No ranking can put each of four titles with the same two words among the first three.
        rivals = [set(others) for owner, _, others in items if owner == name]
        telling = [pair for pair in pairs if sum(each >= set(pair) for each in rivals) <= 3]
        query = " ".join([name, *chance.choice(telling or pairs)])
        asked.append((query, link, 3 if telling else 10))
    replies = search_all(visit, example, {query for query, *_ in asked})
    assert [(q, link) for q, link, first in asked if link not in replies[q]["hits"][:first]] == []


def test_a_title_is_in_the_first_three(visit, site):
    pages = {}
    for paper in papers_of(site):
        title = site.texts(f"{paper['custom']['page']}index.html", "h1")[0]
        pages.setdefault(title, set()).add(f"{paper['custom']['page']}index.html")
    replies = search_all(visit, site, some(pages))
    assert [t for t, r in replies.items() if pages[t].isdisjoint(r["hits"][:3])] == []


def test_a_surname_has_a_paper_or_a_person_in_the_first_three(visit, site):
    bylines = {
        f"{paper['custom']['page']}index.html": paper.get("author", []) for paper in papers_of(site)
    }
    surnames = {a["family"] for authors in bylines.values() for a in authors[:20] if "family" in a}
    # One person's surname may be another's given name, or be typed without its accents.
    names = {
        page: "".join(f"-{slugify(part)}-" for author in authors for part in author.values())
        for page, authors in bylines.items()
    }
    pages = {
        name: {page for page in names if f"-{slugify(name)}-" in names[page]}
        for name in some(surnames)
    }
    for profile in site.out.glob("people/*/index.html"):
        path = profile.relative_to(site.out).as_posix()
        for word in re.findall(r"\w+", site.texts(path, "h1")[0]):
            pages.get(word, set()).add(path)
    replies = search_all(visit, site, pages)
    missed = {n: r["hits"][:3] for n, r in replies.items() if pages[n].isdisjoint(r["hits"][:3])}
    assert missed == {}


def test_a_native_name_finds_the_person_first(visit, site):
    cards = site.page("people/index.html").select(".sf-card-title:has(.sf-native-name)")
    pages = {
        c.span.text: f"people/{c.a['href'].removeprefix('../people/') if c.a else 'index.html'}"
        for c in cards
    }
    assert pages
    replies = search_all(visit, site, pages)
    assert {name: r["hits"][0].partition("#")[0] for name, r in replies.items()} == pages


def test_the_browser_and_the_build_split_words_alike(visit, real):
    files = sorted(corpus("bib-real").glob("*.bib"))
    texts = {chunk for file in files for chunk in file.read_text("utf-8", "replace").split()}
    texts |= {*QUERIES, *(text for paper in PAPERS.values() for text in paper)}
    # Up to the end of the Chinese characters; a newer Unicode may add to the gaps.
    known = (chr(code) for code in range(0x21, 0xA000))
    texts |= {f"a{c}1{c}2" for c in known if c.isprintable()}
    texts = sorted(texts)
    split = visit(real, "search.html").evaluate(
        "(texts) => JSON.stringify(JSON.parse(texts).map((text) => sfMatch.words(text)))",
        json.dumps(texts),
    )
    differing = [
        text
        for text, words in zip(texts, json.loads(split), strict=True)
        if list(map(tuple, words)) != words_of(text)
    ]
    assert differing == []
    addresses = sorted({found for text in texts for found in re.findall(r"https?://[^{}]+", text)})
    in_browser = visit(real, "search.html").evaluate(
        "(addresses) => addresses.map(sfMatch.addressWord)", addresses
    )
    assert addresses and in_browser == list(map(address_word, addresses))
