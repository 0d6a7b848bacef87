"""The words that the site itself puts on a page."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from scholarfolio.model.slugs import tag_slug


@dataclass(frozen=True, slots=True)
class Labels:
    """The site's own words in one language: ``labels("Edited by {names}", names=...)``."""

    language: str = "en"  #: a locale that Babel knows
    messages: Mapping[str, str] = field(default_factory=dict)
    #: In a later language, for words that were typed in the first, such as a group's name.
    typed_words: Mapping[str, str] = field(default_factory=dict)
    #: In a later language, the site's own labels by their slug, for tags in any spelling.
    tag_words: Mapping[str, str] = field(default_factory=dict)

    def tag(self, name: str) -> str:
        return self.tag_words.get(tag_slug(name)) or self.typed(name)

    def typed(self, words: str) -> str:
        return self.typed_words.get(words, words)

    def __call__(self, label: str, /, **values: object) -> str:
        message = self.messages.get(label, label)
        if not values:
            return message
        # Not str.format: a user's override must not be able to raise or reach attributes.
        return re.sub(r"\{(\w+)\}", lambda slot: str(values.get(slot[1], slot[0])), message)
