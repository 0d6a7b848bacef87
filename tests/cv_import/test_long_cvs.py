"""A long CV is read on two cores, with the same result as on one."""

import sys

import pytest
from imported_cv import import_cv
from support import REPO

from scholarfolio.cv_import.readers import read_source
from scholarfolio.storage.second_process import SecondProcess


@pytest.fixture
def results(monkeypatch):
    made, result = [], SecondProcess.result
    monkeypatch.setattr(SecondProcess, "result", lambda p: made.append(result(p)) or made[-1])
    return made


def test_a_second_process_changes_nothing_and_may_fail(tmp_path, monkeypatch, results):
    monkeypatch.syspath_prepend(REPO)
    from benchmark.cv_import import write_cvs

    _, latex, pdf = write_cvs(tmp_path, 1)

    def read(name):
        (folder := tmp_path / name).mkdir()
        site = import_cv(folder, latex.read_text("utf-8"), ".tex")
        return site.public, len(site.entries()), len(site.papers), read_source(pdf).blocks

    with_two = read("two")
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    assert read("one") == with_two
    assert with_two[1:3] == (448, 290)
    assert [bool(each) for each in results] == [True, True, False, False]
