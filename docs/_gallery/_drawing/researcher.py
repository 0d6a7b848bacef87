# /// script
# dependencies = ["matplotlib", "numpy", "pillow", "resvg-py", "scipy"]
# ///
"""Draws every picture of the fictional researcher: `uv run researcher.py`. No data is real."""

import io
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import resvg_py
from matplotlib.colors import LightSource, LinearSegmentedColormap
from PIL import Image
from researcher_portrait import portrait
from scipy.ndimage import fourier_gaussian, gaussian_filter
from scipy.spatial import Voronoi

SITE = Path(__file__).parent.parent / "researcher"
NIGHT, DEEP, BLUE, ICE, SNOW = "#0c2238", "#17496e", "#3b8bb0", "#a8d5e2", "#f6fafb"
SAND, AMBER, RUST = "#f8e3bb", "#f0a35e", "#c8502e"


def colours(*stops):
    return LinearSegmentedColormap.from_list("", stops)


COLD = colours(NIGHT, DEEP, BLUE, ICE, SNOW)
COLD_TO_WARM = colours(NIGHT, DEEP, BLUE, ICE, SAND, AMBER, RUST)
#: Every figure is drawn on 4 by 3 units.
X, Y = np.meshgrid(np.linspace(0, 4, 960), np.linspace(0, 3, 720))


def noise(seed, scale, octaves=1):
    chance, total = np.random.default_rng(seed), np.zeros(X.shape)
    for octave in range(octaves):
        spectrum = np.fft.fft2(chance.normal(size=X.shape))
        layer = np.fft.ifft2(fourier_gaussian(spectrum, scale / 2**octave)).real
        total += layer / layer.std() / 2.1**octave
    return total / total.std()


def show(axes, values, **options):
    axes.imshow(values, extent=(0, 4, 0, 3), origin="lower", **options)


def relief(height):
    return LightSource(225, 40).hillshade(height, vert_exag=1)


def valleys():
    """How near each point is to the middle of a branching glacier, from 0 to 1."""
    trunk = 1.35 + 0.28 * np.sin(1.5 * X + 0.6)
    near = np.zeros(X.shape)
    for side, joins, strength in ((0, 0, 1), (0.42, 3.0, 0.8), (-0.5, 2.3, 0.75), (1.3, 3.5, 0.6), (-1.5, 3.4, 0.55)):  # fmt: skip
        away = np.maximum(joins - X, 0)
        middle = trunk + side * away**1.6 / (1 + 0.25 * away) + 0.03 * noise(3, 50)
        width = (0.15 + 0.06 * X) * np.sqrt(1 + (side * away**0.5) ** 2)
        near += (strength * (0.45 + 0.14 * X) * np.exp(-(((Y - middle) / width) ** 2))) ** 4
    return near**0.25 / near.max() ** 0.25


def flow(axes):
    speed = valleys()
    ground = (1 - speed) ** 3 * (5 - abs(noise(1, 44, 5))) * 13
    tint = colours(SNOW, ICE, BLUE, DEEP, "#7a4a72", RUST, AMBER, SAND)(speed)[..., :3]
    shade = (0.62 + 0.44 * relief(ground))[..., None] ** np.array([1.2, 0.9, 0.7])
    show(axes, np.clip(tint * shade, 0, 1))
    axes.contour(X, Y, speed, np.linspace(0.2, 0.95, 8), colors="white", linewidths=0.5, alpha=0.45)


def fjordwatch(axes):
    height = (1 - valleys()) ** 2 * (3 + 0.55 * noise(8, 60, 4))
    levels = np.linspace(0, height.max(), 20)
    axes.contourf(X, Y, height, levels, cmap=COLD)
    axes.contour(X, Y, height, levels, colors=NIGHT, linewidths=0.3, alpha=0.4)
    x = np.linspace(1.2, 3.7, 5)
    y = 1.35 + 0.28 * np.sin(1.5 * x + 0.6)
    axes.scatter(x, y, 420, AMBER, alpha=0.25, linewidths=0, zorder=3)
    axes.scatter(x, y, 70, AMBER, edgecolors="white", zorder=3)


def floes(axes, seed=5, marked=True):
    chance = np.random.default_rng(seed)
    show(axes, 0.13 + 0.03 * noise(2, 70, 3) + 0.025 * X, cmap=COLD, vmin=0, vmax=1)
    discs = np.empty((0, 3))
    for radius in np.minimum(0.5, 1.15 * np.arange(1, 1500) ** -0.55):
        for x, y in chance.uniform((-0.6, -0.6), (4.6, 3.6), (120, 2)):
            if np.all(np.hypot(*(discs[:, :2] - (x, y)).T) > 0.9 * (discs[:, 2] + radius)):
                discs = np.vstack([discs, (x, y, radius)])
                break
    for n, (x, y, radius) in enumerate(discs):
        turn = (np.arange(9) + chance.uniform(-0.4, 0.4, 9)) * 2 * np.pi / 9 + n
        reach = radius * chance.uniform(0.8, 0.98, 9)
        edge = x + reach * np.cos(turn), y + reach * np.sin(turn)
        is_marked = marked and n in (9, 15, 22, 31, 40, 52)
        tone = AMBER if is_marked else COLD(min(1.0, 0.68 + 1.2 * radius + chance.uniform(0, 0.16)))
        axes.fill(*edge, facecolor=tone, edgecolor=(0.4, 0.7, 0.8, 0.35), linewidth=radius * 4)


def layers(axes, seed=6):
    bed = 0.62 + 0.14 * noise(seed, 60, 4)[300] + 0.2 * np.sin(2.1 * X[0])
    top = 2.8 - 0.02 * X[0] ** 2

    def layer(share):
        return top + share * (gaussian_filter(bed, 8 + 45 * (1 - share)) - top) + 0.42 * np.sin(np.pi * share**2) * np.exp(-(((X[0] - 2.5) / 0.33) ** 2))  # fmt: skip

    axes.fill_between(X[0], 0, 3, color=NIGHT)
    chance = np.random.default_rng(seed)
    for share in np.linspace(0, 0.98, 130):
        tone = COLD(np.clip(0.92 - 0.68 * share + chance.normal(0, 0.09), 0, 1))
        axes.fill_between(X[0], 0, layer(share), color=tone, linewidth=0)
    for share, colour in ((0.3, SAND), (0.52, AMBER), (0.74, "#ee7a4f")):
        axes.plot(X[0], layer(share), color=colour, linewidth=2.2)
    axes.fill_between(X[0], 0, bed, color="#091828")
    axes.plot(X[0], bed, color=SNOW, linewidth=1.3)


def plume(axes):
    front = 0.95 - 0.32 * np.exp(-(((Y - 0.6) / 0.8) ** 2)) + 0.012 * noise(1, 12)
    out = np.maximum(X - front, 0)
    stream = (1 - np.exp(-out / 0.42)) * np.sin(np.pi * np.clip(Y / 2.55, 0, 1) ** 1.35)
    stream *= (1 + 0.025 * noise(4, 55)) * (1.12 - 0.1 * out)
    warmth = 1.03 - Y / 2.7 + 0.045 * noise(7, 34, 3)
    warmth += np.exp(-out / 0.5) * (0.52 - warmth) * 0.9
    axes.contourf(X, Y, warmth, 22, cmap=COLD_TO_WARM)
    lines = axes.contour(X, Y, stream, (0.2, 0.4, 0.58, 0.73, 0.85), colors="white", linewidths=1.1)
    for path in lines.get_paths():
        x, y = path.vertices[path.vertices[:, 0].argmin()]
        axes.plot(x, y, "^", color="white", markersize=5)
    axes.fill_between(X[0], 2.55, 3, color="#dcebf1", zorder=3)
    axes.fill_betweenx(Y[:690, 0], 0, front[:690, 200], facecolor=SNOW, edgecolor=ICE, zorder=4)
    axes.fill_between(X[0], 0, 0.2 + 0.05 * noise(2, 50, 3)[9], color=NIGHT, zorder=5)


def projections(axes):
    chance, x = np.random.default_rng(2), np.linspace(0.35, 3.8, 90)
    later = np.maximum(x - 1.2, 0) / 2.6
    for y in np.arange(0.9, 2.8, 0.55):
        axes.plot((0.35, 3.8), (y, y), color="#dde5ea", linewidth=0.8)
    for rise, colour in ((1.65, RUST), (0.85, AMBER), (0.25, BLUE)):
        mean, spread = 0.5 + 0.1 * x + rise * later**1.8, (0.1 + 0.16 * rise) * later**1.2
        axes.fill_between(x, mean - spread, mean + spread, color=colour, alpha=0.2, linewidth=0)
        for run in chance.normal(0, 0.5, 12):
            wobble = chance.normal(0, 0.008, 90).cumsum() * later
            axes.plot(x, mean + run * spread + wobble, color=colour, linewidth=0.5, alpha=0.5)
        axes.plot(x, mean, color=colour, linewidth=2.8)
    axes.scatter(x[2:26:3], 0.5 + 0.1 * x[2:26:3] + chance.normal(0, 0.025, 8), 20, NIGHT, zorder=3)
    axes.plot((0.35, 0.35, 3.8), (2.8, 0.35, 0.35), color=NIGHT, linewidth=1.3)


def fringes(axes):
    hinge = Y - 1.5 - 0.45 * np.sin(1.4 * X + 2) + 0.13 * noise(9, 70, 2)
    phase = (
        3.4 * np.tanh(hinge * 1.5) + 0.3 * X + 2.5 * np.exp(-((X - 3) ** 2 + (Y - 0.5) ** 2) * 4)
    )
    cycle = colours(DEEP, BLUE, ICE, SAND, AMBER, RUST, DEEP)
    show(axes, cycle((phase + 0.02 * noise(1, 1.5)) % 1))


def crystals(axes):
    chance = np.random.default_rng(3)
    seeds = chance.uniform((-1, -1), (5, 4), (1500, 2))
    seeds = seeds[chance.random(1500) < 0.12 + 0.88 * np.exp(-((seeds[:, 1] - 0.5 * seeds[:, 0] - 0.5) ** 2) * 2)]  # fmt: skip
    cells = Voronoi(seeds)
    for region in cells.regions:
        if region and -1 not in region:
            tone = COLD_TO_WARM(chance.beta(1.7, 2))
            axes.fill(*cells.vertices[region].T, facecolor=tone, edgecolor=NIGHT, linewidth=0.7)


def profiles():
    figure, axes = plt.subplots(figsize=(6.4, 3.4), layout="constrained")
    z = np.linspace(0, 1, 200)
    for n, colour in ((1, AMBER), (3, RUST), (5, DEEP)):
        axes.plot(1 - (1 - z) ** (n + 1), z, color=colour, linewidth=2.4, label=f"$n = {n}$")
    axes.set(
        xlabel="Speed, as a share of the surface's", ylabel="Height, $z/H$", xlim=0, ylim=(0, 1)
    )
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    return rendered(figure, 200)


def rendered(figure, dots):
    figure.savefig(data := io.BytesIO(), dpi=dots)
    plt.close(figure)
    return Image.open(data).convert("RGB")


def drawn(draw, width, **options):
    figure = plt.figure(figsize=(4, 3))
    axes = figure.add_axes((0, 0, 1, 1))
    draw(axes, **options)
    axes.set(xlim=(0, 4), ylim=(0, 3))
    axes.set_axis_off()
    return rendered(figure, width / 4)


def painted():
    """The portrait, with the grain of paper."""
    data = bytes(resvg_py.svg_to_bytes(svg_string=portrait(), width=960))
    pixels = np.asarray(Image.open(io.BytesIO(data)).convert("RGB"))
    grain = gaussian_filter(np.random.default_rng(1).normal(0, 5, pixels.shape[:2]), 0.7)
    return Image.fromarray(np.clip(pixels + grain[..., None], 0, 255).astype("uint8"))


def main():
    for draw in (flow, floes, layers, plume, projections, fringes, crystals):
        drawn(draw, 720).save(SITE / f"pictures/{draw.__name__}.webp", quality=80)
    covers = {fjordwatch: {}, floes: {"seed": 11, "marked": False}, layers: {"seed": 12}}
    for draw, options in covers.items():
        cover = drawn(draw, 1120, **options).crop((0, 105, 1120, 735))
        cover.save(SITE / f"projects/{draw.__name__}.jpg", quality=72, optimize=True)
    profiles().save(SITE / "pictures/profiles.webp", quality=85)
    painted().save(SITE / "portrait.jpg", quality=84, optimize=True)


if __name__ == "__main__":
    main()
