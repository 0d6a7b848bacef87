"""The HTML element for a picture, an animation or a looping video."""

from collections.abc import Mapping

from markupsafe import Markup

from scholarfolio.content.urls import Urls
from scholarfolio.outputs.media.files import Media


def media_html(media: Media, urls: Urls, given: Mapping[str, object]) -> Markup:
    """Write the element for some media. The ``given`` attributes win over the picture's own."""
    attributes = {"width": media.width, "height": media.height, **given}
    alt, sizes = attributes.pop("alt", ""), attributes.pop("sizes", "")
    if not media.stills:
        # media.js plays it. The fragment makes Safari show the first frame until then.
        attributes |= {"src": f"{urls.file(media.moving)}#t=0.001", "aria-label": alt}
        attributes["preload"] = "none" if attributes.pop("loading", "") else "metadata"
        video = Markup("<video{} data-sf-loop controls loop muted playsinline></video>")
        return video.format(_written(attributes))
    attributes["src"] = urls.file(media.stills[-1].path)
    if len(media.stills) > 1:
        srcset = ", ".join(f"{urls.file(each.path)} {each.width}w" for each in media.stills)
        attributes |= {"srcset": srcset, "sizes": sizes or "100vw"}
    image = Markup('<img alt="{}"{}>').format(alt, _written(attributes))
    if not media.moving:
        return image
    return Markup(
        '<picture class="sf-moving"><source media="(prefers-reduced-motion: no-preference)" '
        'srcset="{}">{}</picture>'
    ).format(urls.file(media.moving), image)


def _written(attributes: Mapping[str, object]) -> Markup:
    pairs = (pair for pair in attributes.items() if pair[1])
    return Markup().join(Markup(' {}="{}"').format(*pair) for pair in pairs)
