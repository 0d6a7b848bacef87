"""A new site's first ``run.py``, with the real pip and uv, and an institution's index."""

import os
import signal
import socket
import subprocess
import sys
import threading

import pytest
import uv
from stand_in_packages import PASSWORD, Index, depend_on_stand_in
from support import not_on_windows, write_files

from scholarfolio.starter.tool_files import INSTALLER, tool_files

BUILT = "built my sité sphinx-build . _build/html -d _build/doctrees\n"
REAL_UV = f"return subprocess.call([{uv.find_uv_bin()!r}, *sys.argv[1:]])"


@pytest.fixture
def index():
    with Index() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        server.add_uv(REAL_UV)
        yield server
        server.shutdown()


@pytest.fixture
def site(tmp_path, monkeypatch, index):
    for name in [*os.environ]:
        if name.startswith(("PIP_", "UV_", "PYTHON")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.delenv("SCHOLARFOLIO_INSTALLER", raising=False)
    for name in ("PATH", "USERPROFILE", "UV_CACHE_DIR", "PIP_CACHE_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "user"))
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_INDEX_URL", index.url)
    write_files(folder := tmp_path / "my sité", tool_files(lab=False))
    depend_on_stand_in(folder, "built", "tides==1")
    return folder


def run(site, *launcher):
    command = [sys.executable, *(launcher or ["run.py"]), "docs"]
    done = subprocess.run(command, cwd=site, capture_output=True, encoding="utf-8", check=False)
    assert PASSWORD not in done.stderr and "Traceback" not in done.stderr
    return done


def run_nox(site):
    return run(site, "-m", "nox", "-s")


def test_pip_fetches_uv_and_uv_the_rest_by_pips_index_and_proxy(site, index, monkeypatch):
    proxy = f"http://127.0.0.1:{index.server_port}"
    settings = f"[global]\nquiet = 1\nindex-url = {proxy}/old\nproxy = {proxy}\n[install]\nindex-url = {index.url}\n"
    write_files(site.parent, {"pip.conf": settings})
    monkeypatch.delenv("PIP_INDEX_URL")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(site.parent / "pip.conf"))
    monkeypatch.setenv("UV_DEFAULT_INDEX", f"{proxy}/other")
    assert run(site).stdout == BUILT
    assert index.downloads() == {"uv": "pip", "nox": "uv", "tides": "uv"}
    by_uv = [address for installer, address in index.requests if installer == "uv"]
    assert all(address.startswith(f"{proxy}/simple/") for address in by_uv)

    index.requests.clear()
    again = run(site)
    for words in (["-W", "a b"], ["--", "-W", "a b"]):  # nox needs the "--", and run.py adds it
        done = subprocess.run([sys.executable, "run.py", "docs", *words], cwd=site, capture_output=True, encoding="utf-8", check=True)  # fmt: skip
        assert done.stdout == BUILT.replace("\n", " -W a b\n")
    assert (again.stdout, "Installing" in again.stderr, index.requests) == (BUILT, False, [])


def test_pip_takes_over_from_a_uv_that_the_network_refuses_and_uv_is_tried_once(site, index):
    index.refuses = lambda installer, _: installer == "uv"
    done = run(site)
    assert (done.stdout, done.stderr.count("pip takes over")) == (BUILT, 1)
    assert index.downloads() == {"uv": "pip", "nox": "pip", "tides": "pip"}


@pytest.mark.parametrize("trouble", ["absent", "cannot start", "unknown setting"])
def test_pip_installs_where_uv_cannot(site, index, monkeypatch, trouble):
    if trouble == "absent":
        del index.wheels["uv"]
    elif trouble == "cannot start":
        write_files(site.parent / "user", {"uv.exe" if os.name == "nt" else "uv": b"\0"})
        next((site.parent / "user").glob("uv*")).chmod(0o755)
    else:
        monkeypatch.setenv("PIP_ONLY_BINARY", ":all:")
    assert run_nox(site).stdout == BUILT
    assert index.downloads() == {"tides": "pip"}


def test_a_wrong_pin_is_named_without_the_password(site, index, monkeypatch):
    monkeypatch.setenv("SCHOLARFOLIO_INSTALLER", "pip")
    depend_on_stand_in(site, "built", "tides==2")
    done = run_nox(site)
    assert (done.returncode, done.stdout) == (1, "")
    assert "check its line in pyproject.toml" in done.stderr and "tides==2" in done.stderr

    depend_on_stand_in(site, "built", f"tides @ {index.url}/tides-3-py3-none-any.whl?t={PASSWORD}")
    assert "404" in run_nox(site).stderr
    (log,) = site.parent.glob("**/pip.log")
    assert "tides-3" in log.read_text("utf-8") and PASSWORD not in log.read_text("utf-8")


def test_no_network_is_one_message(site, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"http://ada:{PASSWORD}@127.0.0.1:{closed.getsockname()[1]}/simple"
        monkeypatch.setenv("PIP_INDEX_URL", address)
        monkeypatch.setenv("PIP_RETRIES", "1")
        done = run(site)
    assert (done.returncode, done.stderr.count("check your internet connection")) == (1, 1)


@not_on_windows("process groups")
def test_a_stopped_set_up_is_finished_by_the_next_command(site, index, monkeypatch):
    def stop(installer, path):
        if path.endswith(".whl"):
            index.refuses = lambda *_: False
            os.killpg(first.pid, signal.SIGINT)
        return path.endswith(".whl")

    monkeypatch.setenv("PATH", os.path.dirname(uv.find_uv_bin()))  # noqa: PTH120
    index.refuses = stop
    first = subprocess.Popen(
        [sys.executable, site / "run.py"],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert first.communicate()[1].endswith(b"It starts again with the next command.\n")
    assert run(site).stdout == BUILT


def test_a_missing_installer_is_named(site):
    (site / INSTALLER).unlink()
    for done in (run(site), run_nox(site)):
        assert done.returncode == 1 and f"{INSTALLER} is missing" in done.stderr
