"""Banners become a hero and bands, and albums a gallery."""

HUGO = {
    "hugo.yaml": "title: Okafor Lab\n",
    "content/_index.md": """
        ---
        sections:
          - block: slider
            content:
              slides:
                - title: Small waves
                  content: We measure ripples.
                  background: {image: {filename: my tank.jpg}}
                  link: {text: Our tour, url: tour/}
                - title: Join us
                  content: We have room.
                  background: {image: {filename: "https://example.net/far.jpg"}}
          - block: hero
            content: {title: Our gauge, text: It is small., image: {filename: gauge.png}}
        ---
        """,
    "content/tour/index.md": """
        ---
        title: Tour
        banner: {image: gauge.png, caption: Photo by Li}
        gallery_item: [{album: gallery, image: b.png, caption: The kettle}]
        ---
        {{< gallery >}}
        """,
    "content/old/index.md": "---\ntitle: Old\ntype: widget_page\n---\n",
    "content/old/hero.md": """
        +++
        widget = "hero"
        title = "Ripples"
        hero_media = "gauge.png"
        [design.background]
        image = "my tank.jpg"
        [cta]
        url = "https://example.net/code"
        label = "Code"
        +++
        An older banner.
        """,
    "content/authors/admin/_index.md": "---\ntitle: Ada Okafor\n---\nAda leads.",
    "content/authors/li/_index.md": "---\ntitle: Li Wen\n---\nLi studies.",
    **dict.fromkeys(("assets/media/my tank.jpg", "assets/media/gauge.png"), ...),
    **dict.fromkeys(("content/tour/gallery/a.png", "content/tour/gallery/b.png"), ...),
}
JEKYLL = {
    "_config.yml": "title: Ada\nauthor:\n  name: Ada Okafor\n",
    "_pages/about.md": "---\npermalink: /\n---\nHello.",
    "_publications/a.md": "---\ntitle: A\ndate: 2024-01-01\n---\n",
    "_pages/tour.md": """
        ---
        title: Tour
        permalink: /tour/
        header: {overlay_image: tank.jpg, caption: Photo by Li}
        gallery:
          - {url: large.png, image_path: small.png, title: The kettle}
          - {image_path: /images/small.png, alt: A spoon}
        ---
        {% include gallery caption="Our rooms." %}
        """,
    **{f"images/{name}": ... for name in ("tank.jpg", "large.png", "small.png")},
}


def test_hugoblox(move_in):
    moved = move_in(HUGO)
    site = moved.built
    assert site.problems == []
    assert site.texts("index.html", ".sf-hero.sf-pictured :is(h1, p)") == [
        "Small waves#",
        "We measure ripples.",
        "Our tour",
    ]
    assert site.texts("index.html", ".sf-band h2") == ["Join us#", "Our gauge#"]
    assert len(site.page("index.html").select(".sf-band img")) == 1
    assert site.texts("tour.html", ".sf-hero p, .sf-gallery figure") == [
        "Photo by Li",
        "",
        "The kettle",
    ]
    assert site.texts("old.html", ".sf-hero.sf-pictured .sf-buttons") == ["Code"]
    assert len(site.page("old.html").select(".sf-hero img")) == 2
    (lost,) = moved.reported("LOST")
    assert "far.jpg" in lost


def test_academicpages(move_in):
    moved = move_in(JEKYLL)
    site = moved.built
    assert site.problems == []
    assert site.texts("tour.html", ".sf-hero.sf-pictured :is(h1, p)") == ["Tour#", "Photo by Li"]
    assert site.texts("tour.html", ".sf-gallery figcaption") == ["The kettle", "A spoon"]
    assert "/images/large.png" in moved.read("tour.md")
    assert "Our rooms." in site.text("tour.html")
