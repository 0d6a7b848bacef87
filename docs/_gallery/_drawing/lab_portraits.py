"""Flat portraits of nobody."""

#: What is behind the head, and what is over it.
_HAIR = {
    "crop": ("", "M77 104q-6-52 43-52t43 52q-6-26-20-30-22 8-46 0-14 4-20 30z"),
    "parted": ("", "M76 108q-10-58 42-58 56-4 46 58-4-20-14-30-26 14-60 8-10 8-14 22z"),
    "bob": ("M66 150q-12-102 54-102t54 102q-54 22-108 0z", "M76 104q0-50 44-50t44 50q-44-4-62-26-8 18-26 26z"),
    "long": ("M60 205q-6-158 60-158t60 158z", "M76 108q-2-54 44-54t44 54q-30-12-44-36-14 24-44 36z"),
    "round": ("M120 26a62 60 0 1 0 .1 0z", "M77 100q2-46 43-46t43 46q-14-26-43-26t-43 26z"),
    "bun": ("M120 22a21 20 0 1 0 .1 0z", "M77 106q-4-54 43-54t43 54q-10-30-43-32-33 2-43 32z"),
    "scarf": ("M62 196q-8-150 58-150t58 150q-58 26-116 0z", "M76 108q-2-54 44-54t44 54q-14-32-44-32t-44 32z"),
}  # fmt: skip
_EXTRAS = {
    "": "",
    "glasses": '<g fill="none" stroke="#22303c" stroke-width="2.5"><circle cx="103" cy="110" r="12"/>'
    '<circle cx="137" cy="110" r="12"/><path d="M115 109h10"/></g>',
    "beard": '<path d="M79 114q2 50 41 50t41-50q-8 20-22 14-19-8-38 0-14 6-22-14z" fill="{hair}"/>',
}
#: Hair style, extra, and the colours of skin, hair, clothes and ground.
PEOPLE = {
    "ada-okafor": ("round", "glasses", "#8d5a3b", "#241a17", "#e2674a", "#fbe3c4"),
    "tomas-brevik": ("parted", "beard", "#f2c6a5", "#9a9da1", "#1d4b63", "#cfe8e6"),
    "mira-castellan": ("long", "", "#d9a077", "#38221b", "#0e7480", "#f9d9d0"),
    "idris-vale": ("crop", "beard", "#a86f48", "#1f1a1a", "#e9ae49", "#d6e2f3"),
    "noor-halabane": ("scarf", "", "#dba67e", "#6d5a9e", "#2f3f5c", "#fcecc0"),
    "sven-arkwell": ("parted", "glasses", "#f5d0b4", "#c98a3d", "#477d5b", "#e3ddf3"),
    "li-wen": ("bob", "", "#f0c9a0", "#1d1f27", "#d95757", "#cfe8e6"),
    "oren-pike": ("crop", "", "#70452d", "#191414", "#0e7480", "#fcecc0"),
    "priya-tamsel": ("bun", "glasses", "#bd8257", "#231a1c", "#6d5a9e", "#d9ecd4"),
    "quinn-marlowe": ("bob", "", "#f7d6bd", "#b5502e", "#1d4b63", "#d6e2f3"),
    "rafa-solenne": ("round", "", "#c98f63", "#47291b", "#477d5b", "#f9d9d0"),
    "yuna-takemi": ("long", "glasses", "#f3d2ae", "#22222b", "#e9ae49", "#e3ddf3"),
}


def portrait(style, extra, skin, hair, clothes, ground):
    behind, over = _HAIR[style]
    neck = hair if style == "scarf" else skin
    return f"""<rect width="240" height="240" fill="{ground}"/>
<path d="{behind}" fill="{hair}"/>
<path d="M34 240q4-62 86-64 82 2 86 64z" fill="{clothes}"/>
<path d="M103 140h34v40q-17 20-34 0z" fill="{neck}"/>
<path d="M103 140h34v22q-17 12-34 0z" opacity=".14"/>
<ellipse cx="120" cy="109" rx="42" ry="49" fill="{skin}"/>
<path d="{over}" fill="{hair}"/>{_EXTRAS[extra].format(hair=hair)}
<circle cx="103" cy="110" r="3.6" fill="#22181a"/><circle cx="137" cy="110" r="3.6" fill="#22181a"/>
<path d="M119 114q-5 11 3 11" fill="none" stroke="#000" stroke-opacity=".2" stroke-width="2"/>
<path d="M107 134q13 4 26 0-3 11-13 11t-13-11z" fill="#fff"/>"""
