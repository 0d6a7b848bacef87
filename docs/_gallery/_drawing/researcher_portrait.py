"""The fictional researcher's portrait, as SVG in the shape 4:5. The light comes from the left."""

import random
from math import pi, sin

FACE = "M400 196C322 196 274 252 272 342C271 392 278 438 293 478C309 520 360 574 402 574C446 574 494 522 509 478C523 438 530 392 529 342C527 252 478 196 400 196Z"
NECK = "M330 490C335 560 332 600 318 660H492C476 600 472 560 476 490Z"
COLLAR = "M320 592C350 622 450 626 486 588C498 612 500 646 508 676C460 730 346 730 298 678C306 648 308 616 320 592Z"
JUMPER = "M305 655L210 720L230 1000H590L600 720L500 655Z"
COAT_LEFT = "M306 626C268 634 236 662 218 690C160 708 108 728 84 786C62 842 50 930 44 1000H338C336 900 322 820 300 752C288 712 294 664 306 626Z"
COAT_RIGHT = "M500 622C540 630 572 660 590 690C648 710 698 734 720 792C742 848 752 930 758 1000H474C474 900 488 820 508 752C520 710 512 662 500 622Z"
EYE = "M-27 4C-19 -8 -8 -13 3 -13C14 -13 23 -7 29 1C20 8 10 11 0 11C-10 11 -19 8 -27 4Z"
HAIR = ("#2b1a17", "#3a231c", "#4c2e22", "#633c29", "#7f5034", "#a06c45", "#c4925f")
BLURS = (1, 2, 3, 5, 8, 14, 24)


def shape(path, colour, opacity=1.0, blur=0):
    soft = f' filter="url(#b{blur})"' if blur else ""
    return f'<path d="{path}" fill="{colour}" opacity="{opacity:.2f}"{soft}/>'


def stroke(path, colour, width, opacity=1.0, blur=0):
    pen = f' stroke="{colour}" stroke-width="{width:.1f}" stroke-linecap="round"/>'
    return shape(path, "none", opacity, blur).replace("/>", pen)


def spot(x, y, wide, high, colour, opacity=1.0, blur=0):
    path = f"M{x - wide} {y}a{wide} {high} 0 1 0 {2 * wide} 0a{wide} {high} 0 1 0 {-2 * wide} 0Z"
    return shape(path, colour, opacity, blur)


def within(path, *parts):
    name = f"c{abs(hash(path))}"
    return f'<clipPath id="{name}"><path d="{path}"/></clipPath><g clip-path="url(#{name})">{"".join(parts)}</g>'


def fjord():
    return "".join([
        '<rect width="800" height="1000" fill="url(#sky)"/>',
        spot(90, 400, 260, 130, "#fff1dc", 0.7, 24),
        shape("M0 470L48 428L84 444L138 384L176 420L214 408L300 500L520 490L590 420L622 436L684 356L730 410L760 396L800 430V640H0Z", "#a3c1d1"),
        shape("M138 384L84 444L48 428L0 470V500L52 456L80 478L112 446L122 474L140 430ZM684 356L622 436L590 420L540 474L592 448L618 472L656 428L664 462L688 408ZM760 396L730 410L748 440Z", "#f6f5f0", 0.9),
        shape("M0 540L60 506L130 534L190 512L300 570L540 560L640 508L700 528L800 474V660H0Z", "#7ea6bc"),
        shape("M0 584C140 560 300 574 420 578S680 566 800 580V644H0Z", "#eef5f5"),
        *(shape(f"M{x} {600 + 7 * sin(x):.0f}l{11 + 6 * sin(x * 3):.0f} -3l5 48h-19Z", "#a9d0dc", 0.55 + 0.3 * sin(x * 7)) for x in range(-6, 800, 23)),
        '<rect y="640" width="800" height="360" fill="url(#sea)"/>',
        shape("M14 690l30-12l58 3l24 11l-44 8ZM690 676l34-8l50 4l12 9l-62 5ZM738 742l40-12l40 4v22l-52 2ZM-10 770l40-8l30 10l-22 14h-48Z", "#e6f1f2", 0.9),
    ])  # fmt: skip


def lock(one, other, count, light, seed):
    """Hair between two guides, each a chain of Bézier curves, painted strand by strand."""
    chance = random.Random(seed)

    def points(share, sway=0.0):
        return [
            a + (b - a) * share + chance.gauss(0, sway) for a, b in zip(one, other, strict=True)
        ]

    def pairs(numbers):
        return [f"{x:.1f} {y:.1f}" for x, y in zip(numbers[::2], numbers[1::2], strict=True)]

    def strand(share, width):
        there = points(share, 1.6)
        back = [n + width * (2 <= i < len(there) - 2) for i, n in enumerate(there)]
        there, back = pairs(there), pairs(back)[::-1]
        return f"M{there[0]}C{' '.join(there[1:])}C{' '.join(back[1:])}Z"

    first, last = pairs(one), pairs(other)[::-1]
    parts = [shape(f"M{first[0]}C{' '.join(first[1:])}L{last[0]}C{' '.join(last[1:])}Z", HAIR[1])]
    for n in range(count):
        share = chance.uniform(-0.02, 1.02)
        tone = (
            light * (0.5 + 0.5 * sin(pi * share))
            + 0.9 * sin(share * 21 + seed)
            + chance.gauss(0, 0.6)
        )
        width = chance.uniform(3, 8) if n < count / 2 else chance.uniform(0.8, 2.2)
        parts.append(shape(strand(share, width), HAIR[min(6, max(0, round(tone)))], 0.6))
    return "".join(parts)


def eye(x, side):
    ball = within(
        EYE,
        shape(EYE, "#f1e6df"),
        spot(-1, -2, 12.5, 12.5, "#2c3d3f"),
        spot(-1, -1.5, 10.5, 10.5, "#55746f"),
        spot(-1, 4, 7, 4, "#93ab94", 0.8, 2),
        spot(-1, -2, 5.2, 5.2, "#141719"),
        stroke("M-27 2C-15 -15 16 -17 29 0", "#3a2420", 9, 0.45, 2),
        spot(-27, 4, 5, 5, "#cf8a7c", 0.9, 1),
        spot(-1 - 4.5 * side, -5.5, 2.4, 2.2, "#fff", 0.95),
    )
    brow = random.Random(side)
    hairs = (
        stroke(f"M{-32 + 68 * t:.1f} {-29 - 12 * sin(t * 2.75) + brow.uniform(-3, 3) * (1.1 - t):.1f}l{4 + 6 * t:.1f} {-6 + 11 * t:.1f}", "#43291f", 1.1, 0.5)
        for t in (n / 44 for n in range(44))
    )  # fmt: skip
    return "".join([
        f'<g transform="translate({x} 370) scale({side} 0.9)">',
        spot(0, -10, 35, 19, "#b5765e", 0.42, 8),
        spot(3, -15, 17, 4, "#f3c8aa", 0.6, 2),
        stroke("M-25 -7C-14 -22 16 -25 32 -7", "#96583f", 1.8, 0.65, 1),
        stroke("M-18 17C-4 23 16 21 30 11", "#b5765e", 3, 0.45, 2),
        stroke("M35 3l9 1M33 9l8 5", "#ad6e56", 1.3, 0.45, 1),
        ball,
        stroke("M-24 6C-10 13 14 14 29 2", "#8d5443", 1.5, 0.7),
        shape("M-28 4C-20 -10 -8 -16 3 -16C15 -16 24 -9 35 -3L29 2C22 -6 14 -11.5 3 -11.5C-8 -11.5 -18 -7 -28 4Z", "#2a1815"),
        shape("M-33 -28C-33 -34 -30 -37 -24 -38C-8 -42 8 -46 20 -44C29 -42 38 -35 44 -28C34 -33 26 -37 18 -37C2 -36 -16 -31 -33 -28Z", "#553526", 0.8, 1),
        *hairs,
        "</g>",
    ])  # fmt: skip


def nose():
    return "".join([
        shape("M418 356C412 390 420 420 431 444L418 456C414 420 404 392 418 356Z", "#b5735a", 0.55, 5),
        stroke("M384 362C390 390 386 414 378 434", "#cf9273", 7, 0.4, 5),
        stroke("M399 362L397 430", "#fde3c9", 8, 0.7, 3),
        shape("M374 450C388 456 414 456 430 448C432 462 416 470 404 470C392 470 378 462 374 450Z", "#b06a53", 0.6, 3),
        spot(401, 442, 15, 11, "#e6a283", 0.7, 3),
        spot(397, 437, 6, 5, "#ffead6", 0.8, 2),
        stroke("M378 434C369 442 369 453 378 456", "#aa664f", 2.4, 0.7, 1),
        stroke("M425 434C434 442 434 453 425 456", "#96543f", 2.6, 0.75, 1),
        shape("M379 454C384 449 391 452 395 458C389 456 385 457 379 454ZM424 454C419 449 412 452 408 458C414 456 418 457 424 454Z", "#663326", 0.9, 1),
    ])  # fmt: skip


def mouth():
    return "".join([
        stroke("M368 446C354 458 346 474 345 492", "#c07f63", 5, 0.42, 3),
        stroke("M435 446C449 458 457 472 458 490", "#a96850", 5, 0.5, 3),
        stroke("M402 470V484", "#c4846a", 7, 0.4, 2),
        spot(404, 529, 25, 6, "#a96850", 0.55, 5),
        shape("M355 491C372 498 430 498 449 489C438 510 422 521 402 521C382 521 366 510 355 491Z", "#c9726a", 1, 1),
        shape("M354 491C370 490 382 485 392 485C397 485 399 488 402 488C405 488 407 485 412 485C422 485 434 489 450 489C434 499 416 502 402 503C388 502 370 500 354 491Z", "#ac5653", 1, 1),
        spot(397, 510, 15, 3.5, "#f0b0a0", 0.7, 2),
        shape("M352 489C368 497 386 498 402 500C418 498 436 496 452 487C438 499 418 502 402 503C386 502 366 500 352 489Z", "#66302c"),
        spot(351, 489, 3.5, 4, "#96543f", 0.6, 2),
        spot(453, 487, 3.5, 4, "#86483a", 0.65, 2),
    ])  # fmt: skip


def face():
    chance = random.Random(4)
    freckles = (
        spot(round(400 + x), round(chance.gauss(408 + abs(x) / 7, 9)), 1.2, 1.1, "#a5643f", chance.uniform(0.12, 0.32))
        for x in (chance.uniform(-92, 92) for _ in range(70))
    )  # fmt: skip
    return within(
        FACE,
        shape(FACE, "#ebb896"),
        spot(376, 286, 70, 42, "#fbdcbf", 0.85, 14),
        spot(334, 418, 38, 24, "#fbd9bd", 0.85, 14),
        spot(458, 416, 24, 16, "#f6cdae", 0.7, 8),
        shape("M492 230C516 320 496 380 502 420C490 470 462 530 410 580H560V230Z", "#ad6c55", 0.7, 14),
        stroke("M270 380C276 470 320 550 400 584", "#c88a6b", 22, 0.6, 8),
        spot(328, 446, 32, 23, "#e58a78", 0.42, 14),
        spot(474, 444, 30, 23, "#d97d6d", 0.42, 14),
        spot(396, 548, 22, 11, "#f8d2b4", 0.8, 8),
        stroke("M440 222C400 280 320 290 280 390M440 222C490 260 516 310 526 390", "#8c523e", 24, 0.55, 8),
        nose(), mouth(), eye(345, -1), eye(457, 1), *freckles,
    )  # fmt: skip


def jumper():
    def stitches(y, colour, size):
        marks = (
            f"M{x - size} {y + 34 * sin((x - 250) / 306 * pi) - size:.1f}l{size} {1.6 * size}l{size} {-1.6 * size}"
            for x in range(283, 530, 15)
        )  # fmt: skip
        return stroke("".join(marks), colour, size * 0.8, 0.9)

    ribs = "".join(
        f"M{403 + n * 9.4:.1f} 590q{n * 0.8:.1f} 60 {n * 2.2:.1f} 140" for n in range(-10, 11)
    )
    return "".join([
        within(
            JUMPER,
            shape(JUMPER, "#e9e1d2"),
            *(stitches(y, "#d5cab6", 4) for y in range(680, 1000, 13)),
            *(stitches(y, "#27485e", 4.5) for y in (745, 784, 797, 836)),
            stroke("M300 690C350 736 456 736 510 686", "#6c5f55", 20, 0.5, 8),
            stroke("M300 740C326 820 338 900 340 1000M506 740C484 820 470 900 470 1000", "#3c3636", 26, 0.45, 8),
        ),
        within(
            COLLAR,
            shape(COLLAR, "#f1eadc"),
            stroke(ribs, "#cbbfa9", 3, 0.8, 1),
            spot(494, 650, 52, 80, "#7c6f68", 0.5, 14),
            spot(420, 598, 80, 20, "#7c6358", 0.4, 8),
        ),
    ])  # fmt: skip


def coat():
    return "".join([
        within(
            COAT_LEFT,
            shape(COAT_LEFT, "#c8552f"),
            stroke("M210 712C140 734 104 760 86 850", "#ee8a52", 34, 0.75, 14),
            stroke("M216 694C218 760 262 806 316 836", "#7e2a18", 14, 0.6, 5),
            shape("M306 626C268 634 236 662 218 690C218 750 262 796 318 822L340 626Z", "#dc6a3a"),
            stroke("M284 646C252 690 262 750 298 790", "#f59f66", 14, 0.6, 8),
            stroke("M158 850C172 900 176 950 172 1000", "#7e2a18", 10, 0.55, 5),
            stroke("M304 630C292 664 286 712 298 752C320 820 334 900 336 1000", "#6d2618", 9),
            stroke("M264 798C260 840 266 870 262 910", "#f1eadc", 4),
        ),
        within(
            COAT_RIGHT,
            shape(COAT_RIGHT, "#b04526"),
            stroke("M640 720C710 760 740 860 750 1000", "#742716", 50, 0.6, 14),
            stroke("M592 694C590 760 546 806 492 836", "#611f12", 14, 0.65, 5),
            shape("M500 622C540 630 572 660 590 690C590 750 546 796 490 822L470 622Z", "#bd5029"),
            stroke("M536 660C560 700 544 756 512 790", "#dd7443", 12, 0.5, 8),
            stroke("M648 850C634 900 630 950 634 1000", "#611f12", 10, 0.6, 5),
            stroke("M502 626C514 662 522 710 510 752C490 820 476 900 476 1000", "#5a1e13", 9),
            stroke("M544 798C548 836 542 866 546 902", "#d9cfbd", 4),
        ),
    ])  # fmt: skip


def portrait():
    behind = shape("M420 150C300 140 236 230 232 350C226 450 204 520 226 600C250 660 330 650 400 640C480 650 556 656 580 596C598 520 572 450 570 350C566 240 520 156 420 150Z", HAIR[0])  # fmt: skip
    neck = within(
        NECK,
        shape(NECK, "#dba282"),
        shape("M320 500C350 570 400 604 440 600L500 620V480Z", "#965843", 0.75, 8),
    )
    front = [
        lock((290, 330, 280, 420, 300, 480, 316, 530, 326, 570, 320, 610, 296, 640), (250, 300, 226, 400, 228, 450, 214, 510, 200, 570, 214, 620, 246, 668), 110, 2.2, 1),
        lock((442, 226, 486, 252, 516, 310, 520, 390, 522, 480, 476, 540, 504, 640), (436, 150, 530, 150, 576, 250, 576, 360, 578, 460, 622, 570, 566, 664), 260, 2.4, 2),
        lock((444, 226, 404, 276, 306, 282, 282, 384, 268, 460, 312, 540, 284, 650), (438, 149, 330, 122, 238, 196, 227, 340, 220, 440, 180, 560, 240, 664), 380, 4.0, 3),
    ]  # fmt: skip
    tilted = '<g transform="rotate(-3 400 560)">{}</g>'.format
    raised = '<g transform="translate(0 -20)">{}</g>'.format
    hood = shape(
        "M226 690C230 640 270 610 324 604L320 700H490L486 600C540 606 580 640 584 690L400 760Z",
        "#5a1e13",
    )
    blurs = (
        f'<filter id="b{n}" filterUnits="userSpaceOnUse" x="-200" y="-200" width="1200" height="1400" color-interpolation-filters="sRGB"><feGaussianBlur stdDeviation="{n * 0.85}"/></filter>'
        for n in BLURS
    )
    return f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="58 62 684 855">{"".join(blurs)}
<linearGradient id="sky" x2="0" y2="1"><stop stop-color="#9fc4d8"/><stop offset=".5" stop-color="#e3ebe8"/></linearGradient>
<linearGradient id="sea" x2="0" y2="1"><stop stop-color="#6fa0b6"/><stop offset=".6" stop-color="#27566f"/></linearGradient>
{fjord()}<g transform="translate(0 -24)">{tilted(behind + neck)}{raised(hood + jumper())}
{tilted(face() + "".join(front))}{raised(coat())}</g></svg>"""
