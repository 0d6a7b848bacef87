import pytest

AL_FOLIO = {
    "_config.yml": "first_name: Ada\nlast_name: Okafor\n",
    "_pages/about.md": "---\nlayout: about\npermalink: /\n---\nI study tides.\n",
    "_bibliography/papers.bib": "",
}
FRONT = "---\npermalink: /404.html\ntitle: Page not found\nredirect: true\n---\n"
STOCK = "You will be redirected to the main page within 3 seconds.\n"


@pytest.mark.parametrize(
    "text",
    [
        STOCK,
        "Sorry, but the page you were trying to view does not exist.",
        "<h1>404</h1>\n<p><strong>Page not found :(</strong></p>",
    ],
)
def test_the_templates_words_stay_behind(move_in, text):
    assert not move_in(AL_FOLIO | {"_pages/404.md": FRONT + text}).has("404.md")


@pytest.mark.parametrize("name", ["_pages/404.md", "_pages/lost.md"])
def test_the_owners_words_come_over(move_in, name):
    moved = move_in(AL_FOLIO | {name: f"{FRONT}The tide took it. Go [home](/).\n\n{STOCK}"})
    assert (moved.built.problems, moved.built.dead_links()) == ([], [])
    assert moved.built.texts("404.html", "article p") == ["The tide took it. Go home."]


def test_a_page_of_hugos_comes_over(move_in):
    page = "---\ntitle: Lost\nurl: /404.html\n---\nThe tide took it.\n"
    home = "---\nsections:\n  - block: hero\n    content: {title: Tides}\n---\n"
    moved = move_in(
        {
            "hugo.yaml": "title: Lab\n",
            "content/_index.md": home,
            "content/authors/admin/_index.md": "---\ntitle: Ada\n---\n",
            "content/404.md": page,
        }
    )
    assert moved.built.problems == []
    assert "The tide took it" in moved.built.text("404.html")
