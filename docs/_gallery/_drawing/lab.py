"""Draws every picture of the fictional lab. Run it with Python; the film needs ffmpeg."""

import subprocess
from itertools import pairwise
from math import atan2, cos, exp, hypot, pi, sin
from pathlib import Path

from lab_portraits import PEOPLE, portrait
from PIL import Image

SITE = Path(__file__).parent.parent / "lab"
NIGHT, TEAL, FOAM, SAND, CORAL = "#07202e", "#0e7480", "#7fd6cf", "#fbe3b4", "#f0765a"
SEA, DUSK = (NIGHT, TEAL, FOAM, "#fffaf0"), ("#1b1740", "#8a3a72", CORAL, SAND)
TEA = ("#2a120a", "#9c4a1a", "#e9ae49", "#fff6dc")
FONT = 'font-family="Helvetica,Arial,sans-serif"'


def place(name):
    (SITE / name).parent.mkdir(parents=True, exist_ok=True)
    return SITE / name


def svg(name, width, height, body):
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    place(name).write_text(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>\n{body}\n</svg>\n')


def line(points):
    """A path, in steps of a tenth of a pixel."""
    points = [(round(x, 1), round(y, 1)) for x, y in points]
    steps = (f"{b[0] - a[0]:.4g} {b[1] - a[1]:.3g}" for a, b in pairwise(points))
    return f"M{points[0][0]} {points[0][1]}l" + " ".join(steps).replace(" -", "-")


def ripples():
    """A drop's rings, in perspective."""
    rows = []
    for row in range(58):
        depth = row / 57
        points = []
        for x in range(0, 1921, 10):
            r = hypot((x - 1380) / (520 + 380 * depth), (depth - 0.56) * 2.1)
            lift = 150 * cos(r * 15) * exp(-r * 2.3) + 16 * sin(x / 210 + depth * 7)
            points.append((x, 110 + 830 * depth**1.25 - lift * (0.5 + depth)))
        rows.append(
            f'<path d="{line(points)}h20V999H-20z" stroke-opacity="{min(1, 0.3 + 1.5 * depth):.2f}"/>'
        )
    glow = 'gradientUnits="userSpaceOnUse" cx="1380" cy="470" r="1150"'
    return f"""<radialGradient id="a" {glow}><stop stop-color="{SAND}"/>
<stop offset=".16" stop-color="{CORAL}"/><stop offset=".38" stop-color="{FOAM}"/>
<stop offset="1" stop-color="{TEAL}"/></radialGradient>
<radialGradient id="b" {glow}><stop stop-color="#125263"/><stop offset=".8" stop-color="{NIGHT}"/>
</radialGradient><rect width="1920" height="900" fill="url(#b)"/>
<g fill="url(#b)" stroke="url(#a)" stroke-width="3.2" stroke-linejoin="round">{"".join(rows)}</g>"""


def teacup():
    def wave(level, phase, colour):
        crest = line((x, level + 16 * sin(x / 46 + phase)) for x in range(200, 661, 6))
        return f'<path d="{crest}V520H200z" fill="{colour}"/>'

    cup = "M220 190h400v70q0 210-200 210t-200-210z"
    waves = wave(262, 0, FOAM) + wave(312, 2, "#35a3a6") + wave(368, 4, TEAL)
    ticks = "".join(f"M520 {y}h{22 if y % 60 else 34}" for y in range(120, 400, 20))
    return f"""<rect width="880" height="600" fill="#fdf1dc"/>
<circle cx="730" cy="120" r="52" fill="{CORAL}"/><rect y="492" width="880" height="108" fill="#f6d9a6"/>
<path d="M150 150q280-170 500-50" fill="none" stroke="{CORAL}" stroke-width="3" stroke-dasharray="2 14"
stroke-linecap="round"/><clipPath id="c"><path d="{cup}"/></clipPath>
<g stroke="{NIGHT}" stroke-width="9" stroke-linejoin="round">
<path d="M618 236c130-30 120 150-34 146" fill="none"/><path d="{cup}" fill="#fff"/></g>
<g clip-path="url(#c)">{waves}</g>
<rect x="520" y="100" width="52" height="310" rx="6" fill="#e9ae49" stroke="{NIGHT}" stroke-width="5"/>
<path d="{ticks}" stroke="{NIGHT}" stroke-width="3"/>
<path d="M318 226h96l-18 26h-62z" fill="{CORAL}"/><path d="M366 220V128l46 92zm-8 0v-62l-32 62z" fill="{NIGHT}"/>
<g stroke="{NIGHT}" stroke-width="9" stroke-linejoin="round"><path d="{cup}" fill="none"/>
<path d="M170 470h500q-30 44-110 44H280q-80 0-110-44z" fill="#fff"/></g>"""


def figure(title, body):
    """A slide of 16 by 9, with its title at the very top."""
    return f"""<rect width="640" height="360" fill="#fdf8ef"/>
<text x="28" y="42" {FONT} font-size="24" font-weight="700" fill="{NIGHT}">{title}</text>{body}"""


def forecast():
    def curve(spread):
        for x in range(28, 613, 4):
            yield x, 205 - 70 * sin(x / 38) * cos(x / 170) + spread * max(0, x - 300) / 5

    grid = "".join(f"M28 {y}H612" for y in range(80, 340, 50))
    known = [point for point in curve(0) if point[0] <= 300]
    dots = "".join(f'<circle cx="{x}" cy="{y + 9 * sin(x):.0f}" r="5"/>' for x, y in known[::4])
    return f"""<path d="{grid}" stroke="#e5dccb"/>
<path d="{line([*curve(-1), *[*curve(1)][::-1]])}" fill="{FOAM}" opacity=".6"/>
<path d="{line(curve(0))}" fill="none" stroke="{TEAL}" stroke-width="4"/><g fill="{CORAL}">{dots}</g>"""


def eddies():
    paths = []
    for seed in range(150):
        x, y, points = 40 + seed * 97 % 560, 80 + seed * 53 % 250, []
        while len(points) < 16 and 24 < x < 616 and 64 < y < 340:
            points.append((x, y))
            u, v = (x - 24) * pi / 296, (y - 64) * pi / 276
            x, y = x + 6 * sin(u) * cos(v), y - 6 * cos(u) * sin(v)
        colour = (TEAL, FOAM)[seed % 2] if x < 320 else (CORAL, "#e9ae49")[seed % 2]
        paths.append(f'<path d="{line(points)}" stroke="{colour}"/>' * (len(points) > 1))
    return f'<g fill="none" stroke-width="3.5" stroke-linecap="round">{"".join(paths)}</g>'


def field(height_at, colours, width, height):
    """Heights from -1 to 1, as colours."""
    places = ((x - width / 2, y - height / 2) for y in range(height) for x in range(width))
    levels = (127.5 + 127.5 * height_at(x / height, y / height) for x, y in places)
    image = Image.frombytes("L", (width, height), bytes(max(0, min(255, int(n))) for n in levels))
    ramp = Image.frombytes("RGB", (4, 1), bytes.fromhex("".join(colours).replace("#", "")))
    image.putpalette(ramp.resize((342, 1), Image.Resampling.BILINEAR).tobytes()[129:897])
    return image.convert("RGB")


def two_drops(x, y, time=0):
    return (
        sum(cos(hypot(x - at, y) * 44 - time) * exp(-hypot(x - at, y)) for at in (-0.25, 0.25))
        / 1.5
    )


def lattice(folds):
    turns = [(cos(n * pi / folds), sin(n * pi / folds)) for n in range(folds)]
    return lambda x, y: sum(cos(42 * (x * c + y * s)) for c, s in turns) / folds**0.8 - 0.15


def rain(x, y):
    drops = ((-0.5, -0.1, 0.3), (0.1, 0.15, 0.42), (0.55, -0.2, 0.22), (-0.2, -0.4, 0.15))
    rings = ((hypot(x - across, y - down), size) for across, down, size in drops)
    return (
        sum(cos(r * 60) * exp(-((3 * (r - size / 2) / size) ** 2) / 2) for r, size in rings) - 0.3
    )


COVERS = {
    "teacups": (rain, SEA),
    "saucers": (lambda x, y: cos(6 * atan2(y, x)) * sin(24 * hypot(x, y)) * min(1, 5 * hypot(x, y)), DUSK),
    "stirring": (lambda x, y: sin(16 * y + 7 * sin(4 * x + 2.2 * sin(5 * y))) * 0.85, TEA),
}  # fmt: skip
PHOTOS = {
    "1-two-drops": (two_drops, SEA),
    "2-stirred-tea": (lambda x, y: sin(3 * atan2(y, x) + 26 * hypot(x, y) ** 0.6) * exp(-hypot(x, y)), TEA),
    "3-a-shaken-saucer": (lattice(3), DUSK),
    "4-the-wake-of-a-spoon": (lambda x, y: sin(34 * (x - 1.6 * hypot(y, 0.07))) * exp(-5 * y * y), DUSK),
    "5-five-fold-ripples": (lattice(5), SEA),
    "6-light-on-the-bottom": (lambda x, y: 1 - 2 * abs(sin(9 * x + 2 * sin(8 * y)) + sin(11 * y + 2 * sin(7 * x))) ** 0.4 / 1.3, TEA),
}  # fmt: skip
LOGOS = {
    "university": ("Example", "University", "#1d3f73", "M8 8h48v26q0 18-24 26Q8 52 8 34z"),
    "foundation": ("Fictional", "Foundation", "#b3402a", "M32 4l28 28-28 28L4 32z"),
    "council": ("Imaginary", "Tea Council", "#2f6b45", "M6 58Q4 6 58 6 60 58 6 58z"),
    "institute": ("Institute of", "Puddles", TEAL, "M32 2q24 28 24 38a24 22 0 0 1-48 0Q8 30 32 2z"),
}


def film():
    frames = (
        field(lambda x, y, n=n: two_drops(x, y, n * pi / 18), SEA, 640, 360) for n in range(36)
    )
    command = "ffmpeg -y -v error -f rawvideo -pix_fmt rgb24 -s 640x360 -r 18 -i - -pix_fmt yuv420p"
    arguments = [
        *command.split(),
        "-crf",
        "30",
        "-movflags",
        "faststart",
        place("pictures/drops.mp4"),
    ]
    subprocess.run(arguments, input=b"".join(frame.tobytes() for frame in frames), check=True)


def animation():
    def wake(x, y, time):
        return sin(16 * (x - 1.6 * hypot(y, 0.07)) - time) * exp(-5 * y * y)

    frames = [field(lambda x, y, n=n: wake(x, y, n * pi / 6), DUSK, 240, 150) for n in range(12)]
    first, *rest = (frame.quantize(16) for frame in frames)
    first.save(place("pictures/wake.gif"), save_all=True, append_images=rest, duration=120, loop=0)


def main():
    svg("pictures/ripples.svg", 1920, 900, ripples())
    svg("pictures/teacup.svg", 880, 600, teacup())
    svg("pictures/forecast.svg", 640, 360, figure("High tea, six minutes ahead", forecast()))
    svg("pictures/eddies.svg", 640, 360, figure("Two eddies behind one spoon", eddies()))
    for name, looks in PEOPLE.items():
        svg(f"pictures/people/{name}.svg", 240, 240, portrait(*looks))
    for name, (first, second, colour, mark) in LOGOS.items():
        body = f"""<g fill="{colour}" {FONT} font-size="22"><path d="{mark}"/><text x="72" y="28">{first}</text>
<text x="72" y="53" font-weight="700">{second}</text></g>
<path d="M19 36q6-9 13 0t13 0" fill="none" stroke="#fff" stroke-width="4" stroke-linecap="round"/>"""
        svg(f"pictures/logos/{name}.svg", 205, 64, body)
    for name, (height_at, colours) in PHOTOS.items():
        field(height_at, colours, 1080, 720).save(place(f"pictures/tank/{name}.jpg"), quality=70)
    for name, (height_at, colours) in COVERS.items():
        field(height_at, colours, 1120, 630).save(place(f"projects/{name}.jpg"), quality=70)
    animation()
    film()


if __name__ == "__main__":
    main()
