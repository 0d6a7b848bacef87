"""A HugoBlox site in two languages comes over as one, in either of Hugo's layouts."""

import os
import random
import re

import pytest

from scholarfolio.i18n.labels import catalogues

PAGES = {
    "_index": ["---\nsections:\n- block: resume-biography\n  content: {username: admin}\n---\n"]
    * 2,
    "authors/admin/_index": [
        "---\ntitle: Wen Li\nsuperuser: true\nrole: Professor\nemail: wen@tides.test\n---\nI study tides.",
        "---\ntitle: 李文\nsuperuser: true\nrole: 教授\nemail: wen@tides.test\n---\n我研究潮汐。",
    ],
    "authors/kit/_index": [
        "---\ntitle: Kit Orrin\nrole: Student\nuser_groups: [Students]\n---\nKettles.",
        "---\ntitle: 奥林\nuser_groups: [学生]\n---\n水壶。",
    ],
    "post/ebb/index": [
        "---\ntitle: Ebb\ndate: 2021-03-04\ntags: [Sea]\nauthors: [kit]\n---\n![Plot](plot.png)",
        "---\ntitle: 退潮\ndate: 2021-03-04\ntags: [海]\nauthors: [kit]\n---\n![图](plot.png)"
        " [另见](/zh/post/flow/) [论文](/zh/publication/cups/)",
    ],
    "post/flow/index": ["---\ntitle: Flow\ndate: 2020-01-01\n---\nOnly in English.", None],
    "post/moon/index": [None, "---\ntitle: 月亮\ndate: 2019-01-01\n---\n只有中文。"],
    "post/plan/index": [
        "---\ntitle: Plan\ndate: 2018-01-01\n---\nPublic.",
        "---\ntitle: 秘密\ndraft: true\n---\n秘密",
    ],
    "event/waves/index": [
        "---\ntitle: Waves\nevent: Tide Days\ndate: 2022-05-01\n---\n",
        "---\ntitle: 波浪\nevent: 潮汐日\ndate: 2022-05-01\n---\n",
    ],
    "publication/cups/index": [
        "---\ntitle: Tides in cups\nauthors: [admin]\ndate: 2020-01-01\n---\n",
        "---\ntitle: 杯中潮汐\nauthors: [admin]\ndate: 2020-01-01\n---\n",
    ],
}


@pytest.fixture(scope="module", params=["beside", "folders"])
def moved(request, move_in):
    is_beside = request.param == "beside"
    folders = {code: "content" if is_beside else f"content/{code}" for code in ("en", "zh", "fr")}
    files = {
        "config/_default/hugo.yaml": "baseURL: https://tides.test/\ndisableLanguages: [fr]",
        "config/_default/languages.yaml": "".join(
            f"{code}:\n  contentDir: {folder}\n" for code, folder in folders.items()
        ),
        f"{folders['fr']}/post/secret.fr.md": "---\ntitle: Caché\n---\n",
        f"{folders['zh']}/post/memo/index.zh.md": "---\ndraft: true\n---\n",
        f"{folders['zh']}/post/memo/budget.csv": "1,2",
    }
    for name, texts in PAGES.items():
        for code, text in zip(("en", "zh"), texts, strict=True):
            if text:
                files[f"{folders[code]}/{name}{'.zh' * (is_beside and code == 'zh')}.md"] = text
    return move_in(files | {f"{folders[code]}/post/ebb/plot.png": ... for code in ("en", "zh")})


def test_it_builds_as_one_site(moved):
    assert 'scholarfolio_languages = ["en", "zh"]' in moved.read("conf.py")
    assert (moved.built.problems, moved.built.dead_links()) == ([], [])
    assert all(w in moved.built.text("zh/index.html") for w in ("李文", "教授", "我研究潮汐"))
    assert all(w in moved.built.text("zh/people/index.html") for w in ("奥林", "学生", "Student"))
    links = [a["href"] for a in moved.built.page("zh/posts/ebb.html").select("article p a")]
    assert any(link.endswith("flow.html") for link in links)
    assert any("zh/papers/" in link for link in links)


def test_each_fact_is_typed_once(moved):
    assert len(moved.papers) == 1
    assert "wen@tides.test" not in moved.read("index.zh.md")
    assert "2021" not in moved.read("posts/ebb.zh.md")
    assert ":title-zh: 波浪\n:at-zh: 潮汐日" in moved.read("talks.md")
    assert "波浪" in moved.built.text("zh/talks.html")
    assert len(list(moved.root.glob("images/**/*plot.png"))) == 1


def test_old_addresses_lead_to_the_same_language(moved):
    assert moved.follow("/zh/post/ebb/") == "zh/posts/ebb.html"
    assert moved.follow("/post/ebb/") == "posts/ebb.html"
    assert moved.follow("/zh/publication/cups/").startswith("papers/")


def test_what_is_not_brought_over_is_said(moved):
    [lost] = moved.reported("LOST")
    assert "the translated title" in lost
    assert len(moved.reported("HIDDEN")) == 3
    assert not list(moved.root.rglob("*.csv"))
    assert not moved.has("posts/plan.zh.md")
    assert any('only in "zh"' in note for note in moved.reported("DOUBT"))
    assert "只有中文" in moved.read("posts/moon.md")


def test_a_page_that_is_named_after_its_title_finds_its_original(move_in):
    home = "---\nsections:\n- block: portfolio\n  content:\n    title: Teaching\n    filters: {folders: [project]}\n---\n"
    course = "---\ntitle: {}\nsummary: S\n---\n## Plan\n\n" + "Many words. " * 200
    moved = move_in(
        {
            "hugo.yaml": "languages: {en: {weight: 1}, de: {weight: 2}}",
            "content/authors/admin/_index.md": "---\ntitle: Wen Li\n---\n",
            "content/_index.md": home,
            "content/_index.de.md": home.replace("Teaching", "授课"),
            "content/project/one/index.md": course.format("Tides"),
            "content/project/one/index.de.md": course.format("Gezeiten"),
        }
    )
    assert sorted(path.name for path in moved.root.glob("teaching/*")) == [
        "tides.de.md",
        "tides.md",
    ]
    assert not moved.has("projects")
    assert "{entries} course" in moved.read("index.de.md")


def test_a_first_language_that_had_a_folder_keeps_its_addresses(move_in):
    person = "---\ntitle: Wen Li\neducation:\n  courses:\n  - {course: PhD, year: 2020}\n---\n"
    moved = move_in(
        {
            "hugo.yaml": "defaultContentLanguageInSubdir: true\nlanguages: {en: {weight: 1}, de: {weight: 2}}",
            "content/authors/admin/_index.md": f"{person}[Ebb](/en/post/ebb/)",
            "content/authors/admin/_index.de.md": person.replace("PhD", "Promotion"),
            "content/post/ebb.md": "---\ntitle: Ebb\ndate: 2021-03-04\n---\nWords.",
            "content/post/ebb.de.md": "---\ntitle: Ebbe\ndate: 2021-03-04\n---\nWorte.",
            "content/publication/cups/index.md": PAGES["publication/cups/index"][0],
        }
    )
    assert (moved.built.problems, moved.built.dead_links()) == ([], [])
    assert moved.follow("/en/") == "index.html"
    assert moved.follow("/en/post/ebb/") == "posts/ebb.html"
    assert moved.follow("/de/post/ebb/") == "de/posts/ebb.html"
    assert moved.follow("/en/publication/cups/").startswith("papers/")
    assert "[Ebb](posts/ebb.md)" in moved.read("index.md")
    assert "## Ausbildung" in moved.read("cv.de.md")


def random_site(seed):
    """Type three languages apart, each with its own choice, order and details of the same things.

    Return the files, and the things' names. A thing's title in each language holds its name.
    """
    chance, names = random.Random(seed), set()
    files = {"hugo.yaml": "languages: {en: {weight: 1}, de: {weight: 2}, zh: {weight: 3}}"}
    headings = {
        "en": ("Education", "Awards", "News"),
        "de": ("Ausbildung", "Auszeichnungen", "Neuigkeiten"),
    }
    for code in ("en", "de", "zh"):

        def some(stem, code=code):
            chosen = [n for n in range(3) if chance.random() < 0.6]
            names.update(f"{stem}{n}x" for n in chosen)
            return [(n, f"{stem}{n}x {code}") for n in chosen]

        def text(code=code):
            return chance.choice(["", f"Text in {code}."])

        blocks = []
        titles = headings.get(code) or [catalogues()[code][each] for each in headings["en"]]
        for stem, title in zip(("degree", "prize", "item"), titles, strict=True):
            items = [
                f"{{title: {t}, date_start: 201{n}-03-01, description: '{text()}'}}"
                for n, t in some(stem)
            ]
            blocks += [
                f"accomplishments\n  content: {{title: {title}, items: [{', '.join(items)}]}}"
            ][: len(items)]
        extras = [
            f"collection\n  content: {{title: Events {code}, count: {chance.randint(3, 5)}, filters: {{folders: [event]}}}}",
            f"collection\n  content: {{title: Blog {code}, count: {chance.randint(3, 5)}}}",
            f"markdown\n  content: {{title: Aside {code}, text: Words.}}",
        ]
        blocks += chance.sample(extras, chance.randint(0, 3))
        chance.shuffle(blocks)
        blocks.insert(0, "about.biography\n  content: {username: admin}")
        pages = {
            "_index": "sections:\n" + "".join(f"- block: {block}\n" for block in blocks) + "---\n"
        }
        jobs = [
            f"{{position: {t}, date_start: 200{n}-01-01, summary: '{text()}'}}"
            for n, t in some("job")
        ]
        pages["authors/admin/_index"] = f"title: Wen Li\nwork: [{', '.join(jobs)}]\n---\nTides."
        for n, title in some("talk"):
            body = chance.choice(["", text(), "## Plan\n\nWords."])
            date = f"2022-05-0{chance.randint(1, 2)}"
            slides = chance.choice(["", f"url_slides: https://tides.test/{code}"])
            pages[f"event/t{n}/index"] = f"title: {title}\ndate: {date}\n{slides}\n---\n{body}"
        for n, title in some("post"):
            pages[f"post/p{n}"] = (
                f"title: {title}\ndate: 2021-01-0{chance.randint(1, 2)}\n---\nWords."
            )
        files |= {f"content/{name}.{code}.md": f"---\n{page}" for name, page in pages.items()}
    return files, names


@pytest.mark.parametrize("seed", range(11, 11 + int(os.environ.get("SCHOLARFOLIO_SEEDS", "4"))))
def test_each_language_has_once_every_entry_that_any_had(move_in, seed):
    files, names = random_site(seed)
    moved = move_in(files)
    assert (moved.built.problems, moved.built.dead_links()) == ([], [])
    for code, folder in (("en", ""), ("de", "de/"), ("zh", "zh/")):
        pages = [name for name in ("cv", "news", "talks", "posts") if moved.has(f"{name}.md")]
        texts = {
            name: moved.built.page(f"{folder}{name}.html").article.get_text(" ") for name in pages
        }
        texts["cv"] = re.sub(r"talk\dx", "", texts.get("cv", ""))  # the CV lists the talks too
        shown = re.findall(r"(\w+\dx) (\w\w)", " ".join(texts.values()))
        assert sorted(name for name, _ in shown) == sorted(names)
        typed = "".join(files.values())
        assert all(said == code for name, said in shown if f"{name} {code}" in typed)


def test_a_disagreement_and_an_entry_of_one_language_are_reported(move_in):
    talk = "---\ntitle: {}\ndate: {}\n---\n"
    moved = move_in(
        {
            "hugo.yaml": "languages: {en: {weight: 1}, de: {weight: 2}}",
            "content/authors/admin/_index.md": "---\ntitle: Wen Li\n---\n",
            "content/event/waves/index.md": talk.format("Waves", "2022-05-01"),
            "content/event/waves/index.de.md": talk.format("Wellen", "2022-05-02") + "Mit Film.",
            "content/event/foam/index.de.md": talk.format("Schaum", "2022-05-01")
            + "![Bild](a.png)",
            "content/event/foam/a.png": ...,
        }
    )
    assert (moved.built.problems, moved.built.dead_links()) == ([], [])
    assert all(w in moved.built.text("de/talks.html") for w in ("Wellen", "Mit Film", "Schaum"))
    assert moved.built.page("talks.html").select("article img")
    assert moved.follow("/de/event/foam/").partition("#")[0].endswith("talks.html")
    only, date = moved.reported("DOUBT")
    assert 'foam/index.de.md:2: "Schaum" is only in "de"' in only
    assert '"2022-05-02" gives way to the first language\'s "2022-05-01"' in date


def test_profiles_and_tagged_lists_in_two_languages_pass_the_check(move_in):
    person = (
        "---\ntitle: {0}\nskills: [{{name: {1}, items: [{{name: {2}}}]}}]\n"
        "languages: [{{name: {3}}}]\nawards: [{4}]\n---\n## {5}\n\nWords.\n"
    )
    english = ("Tools", "Nets", "German", "{title: Cup, date: 2020-01-01}", "Sailing")
    awards = "{title: Pokal, date: 2020-01-01}, {title: Orden, date: 2021-01-01}"
    german = ("Werkzeug", "Netze", "Deutsch", awards, "Segeln\n\nWorte.\n\n## Rudern")
    home = (
        "---\nsections:\n- block: about.biography\n  content: {{username: admin}}\n"
        "- block: collection\n  id: sea\n  content: {{title: {0}, filters: {{tag: {0}}}}}\n---\n"
    )
    post = "---\ntitle: Ebb\ndate: 2021-03-04\ntags: [{}]\n---\nWords."
    files = {"hugo.yaml": "languages: {en: {weight: 1}, de: {weight: 2}}"}
    for code, words, tag in (("en", english, "Sea"), ("de", german, "Meer")):
        files[f"content/authors/admin/_index.{code}.md"] = person.format("Wen Li", *words)
        files[f"content/authors/kit/_index.{code}.md"] = person.format("Kit Orrin", *words)
        files[f"content/_index.{code}.md"] = home.format(tag)
        files[f"content/post/ebb.{code}.md"] = post.format(tag)
    moved = move_in(files)
    assert (moved.built.problems, moved.built.dead_links()) == ([], [])
    assert "Ebb" in moved.built.text("de/index.html")
    assert len(moved.built.page("de/index.html").select("#sea")) == 1
    for name in ("cv.html", "people/kit-orrin/index.html"):
        first, second = (moved.built.text(folder + name) for folder in ("", "de/"))
        assert all(word in first for word in ("Cup", "Orden", "Nets"))
        assert all(word in second for word in ("Pokal", "Orden", "Werkzeug", "Netze", "Deutsch"))
        assert not any(word in second for word in ("Cup", "Nets", "Sailing"))
