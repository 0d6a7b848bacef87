import pytest
from added_files import ADA, add, entry, page

HEADER = "kind,title,when,at,with,number,text\n"


def is_added(site, old, row):
    site.write({f"{ADA}/cv.md": f"# CV\n\n{old}"})
    return "Added" in add(site, "a.csv", HEADER + row).out


@pytest.mark.parametrize(
    ("old", "row"),
    [
        (entry("service", "Reviewer", "2024", at="Tide Letters"), "service,Reviewer,2024,Tide"),
        (entry("service", "Reviewer", "2024", at="Tide"), "service,Reviewer,2024,Tide Letters"),
        (entry("talk", "Tides", "Mar 2024", at="Forum"), "talk,Tides,Oct 2024,Forum"),
        (entry("course", "Tides", "Spring 2024"), "course,Tides,Fall 2024"),
        (entry("course", "Tides I", "2024"), "course,Tides II,2024"),
        (
            entry("talk", "Tides", "2024", at="Royal Northern Harbour College, West Bay, Eastwold"),
            'talk,Tides,2024,"Royal Northern Harbour College, North Bay, Eastwold"',
        ),
        (entry("grant", "Travel", "2024", number="12"), "grant,Travel,2024,,,13"),
        (entry("mentoring", "PhD", "2024", **{"with": "Jo Moss"}), "mentoring,PhD,2024,,Al Reed"),
        (
            entry("talk", "Guest lecture", "2024", note="On ice"),
            "talk,Guest lecture,2024,,,,On salt",
        ),
        (entry("news", "Best paper award", "2024"), "award,Best paper award,2024"),
        (entry("grant", "Tides in teacups", "2024", at="Trust"), "talk,Tides in teacups,2024"),
    ],
)
def test_a_new_entry_is_not_taken_for_an_old_one(site, old, row):
    assert is_added(site, old, row)


@pytest.mark.parametrize(
    ("old", "row"),
    [
        (
            entry("education", "Ph.D., *Tides*", "2016", at="Århus"),
            "education,PhD Tides,2016,Arhus",
        ),
        (entry("award", "Medal", "May 2024", at="Ice Society"), 'award,"Medal, Ice Society",2024'),
        (
            entry("position", "Dean", "2020", at="School of Tides, Eastwold University"),
            "position,Dean,2020,Eastwold University",
        ),
        (
            entry("course", "Tides", "Fall 2020, Fall 2021"),
            "course,Tides,Fall 2021\ncourse,Tides,2020",
        ),
        (entry("entry", "Jo Moss", "2024", at="Eastwold"), "mentoring,Jo Moss,2024"),
        (f"::::{{only}} cv\n{entry('talk', 'Tides', '2024')}::::\n", "talk,Tides,2024-03"),
    ],
)
def test_an_old_entry_is_known_in_other_fields(site, old, row):
    assert not is_added(site, old, row)


def test_a_repeated_talk_is_added_as_often_as_it_is_lacking(site):
    assert is_added(site, entry("talk", "Tides", "2024"), "talk,Tides,2024\n" * 3)
    assert page(site).count("Tides") == 3


def test_a_changed_date_or_status_is_told(site):
    old = entry("position", "Dean", "2020 - present") + entry(
        "grant", "Ice", "2025", status="pending"
    )
    site.write({f"{ADA}/cv.md": f"# CV\n\n{old}"})
    result = add(site, "a.csv", f"{HEADER}position,Dean,2020 - 2024\ngrant,Ice,2025")
    assert result.err.splitlines() == [
        f'a.csv:2: The site has it with the date "2020 - present" ({ADA}/cv.md:3), which is kept.',
        f"a.csv:3: The site has it as pending ({ADA}/cv.md:6), which is kept.",
    ]


def test_a_short_line_is_not_found_inside_other_words(site):
    old = f"## Languages\n\n- Old Norse\n\n{entry('media', 'Interview', '2024', at='Norse')}"
    site.write({f"{ADA}/cv.md": f"# CV\n\n{old}"})
    add(site, "cv.md", "# Ada Okafor\n\n## Languages\n\n- Old Norse\n- Norse\n")
    assert page(site).count("- Norse") == page(site).count("- Old Norse") == 1


def test_text_that_the_owner_made_an_entry_of_is_known(site):
    site.write({f"{ADA}/cv.md": f"# CV\n\n{entry('membership', 'Fellow', at='Ice Society')}"})
    result = add(site, "cv.md", "# Ada Okafor\n\n## Memberships\n\n- Fellow, Ice Society\n")
    assert "Nothing to add" in result.out
