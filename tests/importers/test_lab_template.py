"""Sites made from Lab Website Template, in its present form and as it was before version 1."""

import pytest

from scholarfolio.importers.old import lab_samples

CONFIG = """\
title: Tide Lab
description: We study small waves.
header: images/sea.jpg
links: {email: contact@your-lab.com, orcid: 0000-0001-8713-9213, github: tide-lab}
collections:
  members: {output: true}
  alumni: {output: true}
  guides: {output: true}
"""
TYPES = """\
pi: {description: Principal Investigator}
phd: {description: PhD Student}
github: {text: GitHub, link: "https://github.com/$VALUE"}
email: {text: Email, link: "mailto:$VALUE"}
source: {text: Source}
"""
CITATIONS = """\
- id: doi:10.5555/tides
  title: Tides in a <i>teacup</i> & beyond
  authors: [Ada Okafor, "**Li Wen**"]
  publisher: Waves &amp; Cups
  date: '2024-05-01'
  link: https://doi.org/abc123
  description: \tOur *best* one.
  buttons: [{type: source, link: "https://example.org/code"}]
  tags: [tea]
  my_comment: REMARK reviewer two was wrong
- id: pubmed:123456
  title: Tides in a teacup & beyond.
  authors: [Ada Okafor, Li Wen]
  publisher: Waves & cups
  date: '2024-05-03'
- id: doi:10.1101/2023.01.01.123456
  title: Tides in a teacup & beyond
  authors: [Ada Okafor, Li Wen]
  publisher: openRxiv
  date: '2023-01-01'
- {title: Storms in saucers, authors: [L. Wen], date: '2022-01-01', orcid: 0000-0002-4655-3773}
- {title: A paper with no names, date: '2021-01-01', orcid: 0000-0002-1825-0097}
- {id: "doi:10.5555/gone", title: REMOVED paper, remove: true}
- {id: "doi:10.5555/kept-back", title: UNLISTED paper, hide: true}
- {id: "doi:10.5555/makers", title: Manubot's maker wrote this, orcid: 0000-0002-4655-3773}
- {id: "doi:10.1371/journal.pcbi.1007128", title: Open collaborative writing with Manubot}
"""


def member(name, front="", text=""):
    return f"---\nname: {name}\n{front}\n---\n{text}\n"


def page(title, text, order=None):
    nav = f"nav:\n  order: {order}\n  tooltip: A tip\n" if order else ""
    heading = f'# {{% include icon.html icon="fa-solid fa-users" %}}{title}'
    return f"---\ntitle: {title}\n{nav}---\n\n{heading}\n\n{text}\n"


def members(parameters):
    return f'{{% include list.html data="members" component="portrait" {parameters} %}}\n'


NEWER = {
    "_config.yaml": CONFIG,
    "README.md": "Visit **[tide.example.edu](https://tide.example.edu)**",
    "_includes/portrait.html": "",
    "_includes/list.html": "{% assign data = data | data_filter: include.filter %}",
    "_layouts/member.html": "{% for each in page.education %}{% endfor %}<!-- {{ page.pay }} -->",
    "_data/types.yaml": TYPES,
    "_data/citations.yaml": CITATIONS,
    "_data/grants.yaml": "- title: UNLISTED grant",
    "_data/projects.yaml": """\
- {title: Cups, group: featured, description: "About *cups*.", link: "https://example.org/cups"}
- {title: Saucers, subtitle: Flat ones}
- {title: UNLISTED project, group: later}
- {title: Cool Dataset, description: Lorem ipsum dolor sit amet}
""",
    "_members/AO.md": member(
        "Ada Okafor",
        "role: pi\nimage: images/Müller.jpg\ngroup: alum\naliases: [A. Okafor, J. Smith]\n"
        "education: [BSc in Tea]\npay: REMARK\n"
        "links: {github: ada, email: ada@example.edu, orcid: 0000-0002-1825-0097}",
        "Ada leads the lab.",
    ),
    "_members/li.md": member("Li Wen (李文)", "role: phd\nlinks: [{home-page: liwen.example.org}]"),
    "_members/lu.md": member("Lu Wen", "role: phd\ngroup: alum"),
    "_members/kit.md": member("Kit Orrin", "role: visitor"),
    "_members/form.md": member("# your name"),
    "_members/john-doe.md": member("John Doe", "role: phd", "Lorem ipsum dolor sit amet."),
    "_alumni/mo.md": member("Mo Reyes", "role: phd"),
    "_guides/brewing.md": "---\ntitle: Brewing\nauthor: REMARK\n---\nHow to brew.\n\nAt length.",
    "_posts/2024-03-01-picnic.md": "---\ntitle: Picnic\nauthor: AO, Sam Guest\n"
    "tags: lab life, tea\n---\nFirst.\n\n<!-- excerpt start -->We ate.<!-- excerpt end -->\n\n"
    "![](https://youtu.be/abcdefghijk)",
    "_posts/2019-01-07-example-post-1.md": "---\ntitle: Example post 1\n---\nLorem ipsum",
    "index.md": """\
---
---
# Small waves

## Highlights

{% capture text %}
Cups cost $5.

{% include button.html link="team" text="Meet us" %}
{% endcapture %}
{%
  include feature.html
  image="images/sea.jpg"
  title="Our \\"team\\""
  text=text
%}
{% capture text %}UNLISTED {% include citation.html lookup="doi:10.5555/kept-back" %}{% endcapture %}
{% comment %}REMARK{% endcomment %
}
{% include section.html %}

## Funding

{% capture content %}
{% include figure.html image="images/a.png" link="https://example.org/a" %}
{% include figure.html image="images/b.png" %}
{% endcapture %}
{% include grid.html content=content %}
""",
    "team/index.md": page(
        "Team",
        members("""filter="role =~ /^pi$/" """)
        + members("""filter="role =~ /^phd$/ and group != 'alum'" """)
        + "\n## Alumni\n\n"
        + members("""filter="role == 'phd' && group == 'alum'" """)
        + '{% include list.html data="alumni" component="portrait" %}',
        2,
    ),
    "research/index.md": page(
        "Research",
        '## Highlighted\n\n{% include citation.html lookup="Open collaborative" %}\n\n## All\n\n'
        '{% include list.html data="citations" component="citation" style="rich" filter="!hide" %}',
        1,
    ),
    "tools/index.md": page(
        "Tools",
        """## Featured
{% include list.html data="projects" component="card" filter="group == 'featured'" %}
## More
{% include list.html data="projects" component="card" filter="!group" %}
## Guides
{% include list.html data="guides" component="post-excerpt" %}""",
        4,
    ),
    "news/index.md": page("News", '{% include list.html data="posts" component="x" %}', 3),
    "join/index.md": "UNLISTED, since this file has no front matter",
    **dict.fromkeys(("images/sea.jpg", "images/a.png", "images/b.png"), ...),
    "images/Mu\u0308ller.jpg": ...,
}
OLDER = {
    "_config.yaml": "title: Tide Lab\nbaseurl: /lab\ncollections: {members: {output: true}}",
    "_includes/portrait.html": "",
    "_includes/list.html": "{% assign filters = include.filters %}",
    "_includes/roster.html": """\
{% assign groups = site[include.data] | where: "role", "gone" | group_by_exp: "d", "d.role" %}
{% for group in groups %}{% for d in group.items %}
  {% include {{ include.component | append: ".html" }} slug=d.slug %}
{% endfor %}{% endfor %}""",
    "_data/roles.yaml": "pi: {text: Principal Investigator}",
    "_data/links.yaml": "email: {text: Email, link: 'mailto:$LINK'}",
    "_data/citations.yaml": CITATIONS,
    "_data/news.yaml": "- {date: 2020-01-02, text: Older}\n- {date: 2021-03-04, text: Newer}",
    "_members/ada.md": member("Ada Okafor", "role: pi\ndescription: Tea taster"),
    "_members/pia.md": member("Pia Lund", "role: pianist"),
    "_members/mo.md": member("Mo Reyes", "role: gone\nlinks: {github: mo}"),
    "_members/mo2.md": member("Mo Reyes", "role: gone\nlinks: {github: mo}"),
    "index.md": """\
---
---
{% assign news = site.data.news | sort: "date" | reverse %}
{% for item in news limit: 1 %}
- {{ item.date | date: "%-d %B %Y" }}: {{ item.text }}
{% endfor %}

{% include two-col.html col1="Room 1 \\(upstairs\\)" col2="Room 2" %}

{% include link.html type="email" link="lab@example.edu" text="Write" %}
{% include gallery.html image1="images/a.png" tooltip1="A cup" image2="images/b.png" %}
""",
    "team/index.md": page(
        "Team",
        members('filters="role: pi"')
        + "\nWe miss them.\n\n## Former members\n\n"
        + '{% include roster.html data="members" component="portrait" %}',
        1,
    ),
    "papers/index.md": page(
        "Papers",
        '{% for c in site.data.citations %}{% if c.date > "2022" %}\n<h3>{{ c.date | slice: 0, 4 }}'
        "</h3>\n<p><b>{{ c.title }}</b></p>\n{% endif %}{% endfor %}",
        2,
    ),
    **dict.fromkeys(("images/a.png", "images/b.png"), ...),
}


def words(site, name, selector="main"):
    return [" ".join(each.get_text(" ").split()) for each in site.built.page(name).select(selector)]


def test_both_versions_build_with_no_problem(newer, older):
    assert newer.built.problems == older.built.problems == []


def test_nothing_that_the_old_site_did_not_show_is_published(newer):
    for path in (*newer.root.rglob("*.md"), newer.root / "refs.bib", newer.root / "conf.py"):
        for word in (
            "REMARK",
            "REMOVED",
            "UNLISTED",
            "Manubot",
            "John Doe",
            "Smith",
            "your-lab",
            "9213",
        ):
            assert word not in path.read_text("utf-8"), path
    hidden = "\n".join(newer.reported("HIDDEN"))
    for name in ("my_comment", "REMOVED", "UNLISTED paper", "UNLISTED project", "grants", "join/"):
        assert name in hidden
    assert newer.reported("LOST") == ['_members/AO.md:8: pay: "REMARK" has no place here']


def test_a_profile_has_what_the_old_one_showed(newer):
    ada = newer.read("people/ada-okafor/index.md")
    assert "role: Principal Investigator\n" in ada
    assert "github: https://github.com/ada\n" in ada
    assert ada.endswith("Ada leads the lab.\n\n## Education\n\n- BSc in Tea\n")
    assert newer.reported("MISSING") == []
    li = newer.read("people/li-wen/index.md")
    assert "native_name: 李文\n" in li
    assert "homepage: https://liwen.example.org\n" in li


def test_the_teams_lists_say_who_has_left(newer):
    assert newer.read("people/index.md").endswith(
        "# Team\n\n:::{people}\n:layout: portraits\n:::\n"
    )
    current, alumni = words(newer, "people/index.html")[0].split("Alumni", 1)
    assert current.index("Ada Okafor") < current.index("Li Wen")
    assert "Lu Wen" in alumni
    assert "Mo Reyes" in alumni
    assert "Kit Orrin" not in current + alumni
    assert "group: none" in newer.read("people/kit-orrin/index.md")


def test_a_paper_from_two_services_and_its_preprint_are_one_entry(newer):
    assert len(newer.papers) == 3
    tides = newer.papers["okafor2024tides"]
    assert (tides.doi, tides.venue.plain) == ("10.5555/tides", "Waves & Cups")
    assert [author.display for author in tides.authors] == ["Ada Okafor", "Li Wen"]
    shown = newer.built.page("papers/okafor2024tides/index.html")
    links = {link["href"] for link in shown.select("main a[href]")}
    assert {"https://example.org/code", "https://doi.org/10.1101/2023.01.01.123456"} <= links
    assert "Our best one." in shown.get_text()
    assert newer.read("research.md").endswith("# Research\n\n:::{publications}\n:::\n")


def test_a_paper_goes_to_its_orcid_record_and_not_to_a_guess(newer):
    people = {paper.title.plain: paper.people for paper in newer.papers.values()}
    assert people["A paper with no names"] == ("ada-okafor",)
    assert people["Storms in saucers"] == ("-li-wen", "-lu-wen")


def test_the_home_page_has_a_hero_bands_and_logos(newer):
    assert words(newer, "index.html", "h1")[0].startswith("Small waves")
    assert words(newer, "index.html", ".sf-band .sf-buttons") == ["Meet us"]
    home = newer.read("index.md")
    assert "Highlights" not in home
    assert '{band} Our "team"\n:image: /images/sea.jpg\n' in home
    assert ":::{logos}\n[![](/images/a.png)](https://example.org/a)\n" in home
    conf = newer.read("conf.py")
    assert 'scholarfolio_footer = "[GitHub](https://github.com/tide-lab)"' in conf
    assert 'html_baseurl = "https://tide.example.edu/"' in conf


def test_a_post_keeps_its_authors_tags_excerpt_and_video(newer):
    post = newer.read("posts/picnic.md")
    for text in ("summary: We ate.", "  - lab life\n", "  - ada-okafor\n", "By Sam Guest"):
        assert text in post
    assert ":::{video} https://youtu.be/abcdefghijk" in post
    assert newer.counts["Posts"] == 1


def test_each_list_of_cards_shows_what_it_showed(newer):
    featured, more, guides = words(newer, "projects.html", "main section section")
    assert ("Cups" in featured, "Saucers" in featured) == (True, False)
    assert ("Cups" in more, "Saucers" in more) == (False, True)
    assert guides.endswith("Brewing How to brew.")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("/team/", "people/index.html"),
        ("/members/AO.html", "people/ada-okafor/index.html"),
        ("/members/AO", "people/ada-okafor/index.html"),
        ("/2024/03/01/picnic.html", "posts/picnic.html"),
        ("/news/", "posts.html"),
        ("/tools/", "projects.html"),
    ],
)
def test_an_old_address_leads_on(newer, old, new):
    assert newer.follow(old) == new


def test_the_menu_keeps_its_order(newer):
    names = ("research", "people/index", "posts", "projects")
    assert all(f"order: {n}\n" in newer.read(f"{name}.md") for n, name in enumerate(names, 1))


def test_before_version_1_a_filter_is_no_pattern(older):
    team = words(older, "people/index.html")[0]
    assert "Ada Okafor Principal Investigator, Tea taster We miss them." in team
    assert "Pia" not in team


def test_a_labs_own_loops_become_lists_or_text(older):
    assert "## Former members\n\n:::{people}\n:group: Alumni\n" in older.read("people/index.md")
    assert older.read("publications.md").endswith("# Papers\n\n:::{publications}\n:::\n")
    assert len(older.papers) == 2
    home = older.read("index.md")
    assert words(older, "index.html", ".sd-col") == ["Room 1 (upstairs)", "Room 2"]
    assert "- 4 March 2021: Newer\n\n::::{grid}" in home
    assert "[Write](mailto:lab@example.edu)\n\n:::{gallery}" in home


def test_a_loop_that_adds_words_to_each_portrait_gives_them_to_the_profiles(move_in):
    loop = (
        '{% for m in site.members %}{% if m.role == "pi" %}{% include portrait.html lookup=m.name %}'
        "<h3>{{ m.name }}</h3><p>{{ m.bio }}</p>{% endif %}{% endfor %}"
    )
    people = {f"_members/{n}.md": member(f"{n} Lund", f"role: pi\nbio: {n} brews.") for n in "AB"}
    site = move_in(OLDER | people | {"team/index.md": page("Team", loop)})
    assert site.read("people/index.md").endswith("# Team\n\n:::{people}\n:layout: portraits\n:::\n")
    assert site.read("people/b-lund/index.md").endswith("---\n\nB brews.\n")


def test_two_files_of_one_person_are_one_profile(older):
    assert older.counts["People"] == 3
    assert older.follow("/members/mo2.html") == "people/mo-reyes/index.html"


@pytest.mark.parametrize("condition", ["system('touch x')", "title =~ /(a+)+$/", "`ls`"])
def test_a_filter_that_cannot_be_read_publishes_nothing_and_is_reported(move_in, condition):
    listed = f'{{% include list.html data="citations" component="citation" filter="{condition}" %}}'
    files = {"_config.yaml": "title: Lab", "_includes/portrait.html": ""}
    site = move_in(files | {"_data/citations.yaml": CITATIONS, "index.md": f"---\n---\n{listed}"})
    lost = "\n".join(site.reported("LOST"))
    assert "Publications" not in site.counts
    assert "index.md:3: the list of citations is left out" in lost
    assert "Storms in saucers" in lost


def test_windows_line_ends_and_a_bom_change_nothing(move_in, newer):
    saved = {
        name: text if text is ... else ("\ufeff" + text.replace("\n", "\r\n")).encode()
        for name, text in NEWER.items()
    }
    site = move_in(saved)
    assert site.notes == newer.notes
    for path in (*newer.root.rglob("*.md"), newer.root / "refs.bib"):
        assert site.read(path.relative_to(newer.root)) == path.read_text("utf-8")


def test_the_templates_pictures_are_known_by_their_bytes(move_in, monkeypatch):
    monkeypatch.setattr(lab_samples, "_PICTURES", "2d711642b726")  # the SHA-256 of "x"
    site = move_in(OLDER | {"images/a.png": "x", "images/logo.png": "x", "images/photo.jpg": ...})
    assert [path.name for path in sorted(site.root.glob("images/*"))] == ["b.png", "photo.jpg"]
    assert "a.png" not in site.read("index.md")
    assert "html_logo" not in site.read("conf.py")


def test_a_spare_file_that_a_build_would_refuse_stays_behind(move_in):
    site = move_in(OLDER | {"images/logo.psd": b"8BPS\0\1" + bytes(40)})
    assert not site.has("images/logo.psd")
    assert any("logo.psd:1: nothing links to this file" in note for note in site.reported("LOST"))
