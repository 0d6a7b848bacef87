"""The lines at which `check --links` reports an address. Nothing is asked for here."""

from support import write_files

from scholarfolio.ext.commands.check import run_check
from scholarfolio.ext.commands.links.places import places_of
from scholarfolio.ext.commands.links.published import published_addresses

PAGE = """---
# source: https://a.example/old
description: Tides
---
# Links

[Dead](https://a.example/old)
Type `https://a.example/old` or ``https://a.example/old``.
[Saved](https://archive.example/2020/https://a.example/old)
[https://a.example/old](https://a.example/new)
[Plain](http://a.example/old)
{sub}`2` <https://a.example/old> `code`

```sh
curl https://a.example/old
```

```{code-block} sh
:caption: From [here](https://a.example/old)
curl https://a.example/old
```

```{raw} html
<a href="https://a.example/old">Raw</a>
```
"""


def test_an_address_is_placed_only_where_it_is_a_link(tmp_path):
    write_files(tmp_path, {"conf.py": 'extensions = ["scholarfolio"]', "index.md": PAGE})
    places = {}
    run_check(tmp_path, lambda first: places.update(places_of(published_addresses(first), first)))
    lines = {address: [place.line for place in found] for address, found in places.items()}
    assert lines["https://a.example/old"] == [7, 12, 19, 24]
    assert lines["https://archive.example/2020/https://a.example/old"] == [9]
    assert lines["https://a.example/new"] == [10]
    assert lines["http://a.example/old"] == [11]
