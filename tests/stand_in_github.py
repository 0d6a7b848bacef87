"""A stand-in for GitHub on loopback, with a runner for a site's workflows.

The workflows' own scripts run, with the real gh, git and scholarfolio. Actions are imitated.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import tempfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import yaml
from filled_forms import issue_of
from support import run_cli

BOT = "github-actions[bot]"
#: Stands in for nox. It hands the command to the runner, and waits for the status and the output.
NOX = r"""#!/bin/bash
shift; name=$1; shift; [ $# = 0 ] || shift
printf '%s\0' "$PWD" "$name" "$@" >&"$RUNNER_LINE"
echo >&"$RUNNER_LINE"
read -r status <&"$RUNNER_LINE"
cat "$RUNNER_TEMP/../stdout"
cat "$RUNNER_TEMP/../stderr" >&2
exit "$status"
"""
#: The permission that each part of the API takes.
SCOPES = {"issues": "issues", "labels": "issues", "pulls": "pull-requests", "actions": "actions"}


def git(folder, *args):
    identity = ["-c", "user.name=Ada", "-c", "user.email=ada@example.org"]
    return subprocess.check_output(["git", *identity, *args], cwd=folder, text=True)


class Context(dict):
    """The values of a workflow's expressions, in which anything that is absent is empty."""

    def __getattr__(self, name):
        value = self.get(name, {})
        return Context(value) if isinstance(value, dict) else value


def evaluate(expression, context):
    python = re.sub(r"!(?!=)", " not ", expression.replace("&&", "and").replace("||", "or"))
    python = " ".join(python.split()).replace(".from", ".before")
    names = {name: getattr(context, name) for name in ("github", "inputs", "needs", "env")}
    names |= {"runner": context.runner, "secrets": context.secrets, "format": str.format}
    return eval(python.strip(), {**names, "contains": lambda a, b: b in a, "cancelled": bool})


def expand(text, context):
    def value(found):
        result = evaluate(found[1], context)
        return json.dumps(result) if isinstance(result, bool) else str(result or "")

    return re.sub(r"\$\{\{(.*?)\}\}", value, str(text))


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        url, length = urlsplit(self.path), int(self.headers.get("Content-Length", 0))
        data = self.rfile.read(length).decode()
        if url.path == "/webhook":
            self.server.webhooks.append(parse_qs(data))
            status, reply = 200, {}
        else:
            path = url.path.removeprefix("/repos/lab/site/")
            granted = self.server.tokens[self.headers["Authorization"].split()[-1]]
            scope, needed = (
                SCOPES.get(path.split("/")[0]),
                "read" if self.command == "GET" else "write",
            )
            self.server.used.add((self.headers["Authorization"].split()[-1], scope, needed))
            status, reply = 403, {"message": "Resource not accessible by integration"}
            if not scope or granted.get(scope) in (needed, "write"):
                status, reply = self.server.api(
                    self.command, path, parse_qs(url.query), json.loads(data or "{}")
                )
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_PATCH = answer

    def log_message(self, *args):
        pass


class GitHub(ThreadingHTTPServer):
    def __init__(self, repository, scratch):
        """``repository`` is a clone with the branch trunk checked out, as its owner sees it."""
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repository, self.scratch = repository, scratch
        self.issues, self.pulls, self.comments, self.tokens = {}, {}, {}, {}
        self.permissions, self.secrets = {}, {}
        self.labels, self.used, self.dispatched, self.webhooks = set(), set(), [], []
        self.allows_pulls, self.log = True, ""
        self.apart = False  #: whether each of our commands gets a process of its own

    def api(self, method, path, query, data):
        match method, path.split("/"):
            case "GET", ["issues", number]:
                return 200, self.issues[int(number)]
            case "GET", ["issues", number, "comments"]:
                own = self.comments.get(int(number), [])
                return 200, [{"user": {"login": BOT}, "body": body.strip()} for body in own]
            case "POST", ["issues", number, "comments"]:
                self.comments.setdefault(int(number), []).append(data["body"])
                return 201, {}
            case "GET", ["collaborators", login, "permission"]:
                return 200, {"permission": self.permissions.get(login, "read")}
            case "GET", ["labels", name] if name in self.labels:
                return 200, {}
            case "POST", ["labels"]:
                self.labels.add(data["name"])
                return 201, {}
            case "GET", ["pulls"]:
                heads = query.get("head") or [f"lab:{p['head']}" for p in self.pulls.values()]
                return 200, [
                    {"number": n, "head": {"ref": p["head"], "repo": {"id": 1}}, "base": {"repo": {"id": 1}}}
                    for n, p in self.pulls.items()
                    if p["state"] == "open" and f"lab:{p['head']}" in heads
                ]  # fmt: skip
            case "POST", ["pulls"] if self.allows_pulls:
                self.pulls[number := 101 + len(self.pulls)] = {**data, "state": "open"}
                return 201, {"number": number}
            case "PATCH", ["pulls", number]:
                self.pulls[int(number)] |= data
                return 200, {}
            case "GET", ["actions", "workflows"]:
                files = self.repository.glob(".github/workflows/*")
                paths = (file.relative_to(self.repository) for file in files)
                return 200, {
                    "workflows": [{"id": p.name, "path": str(p), "state": "active"} for p in paths]
                }
            case "POST", ["actions", "workflows", name, "dispatches"]:
                self.dispatched.append((name, data))
                return 200, {}
        return 404, {"message": "Not Found"}

    def send(self, number, body, **facts):
        """Open an issue, or edit one, and run the workflow. Return its newest comment."""
        action = "labeled" if "labels" in facts else "edited" if number in self.issues else "opened"
        before = {"body": {"before": self.issues.get(number, {}).get("body", "")}}
        more = {"label": facts["labels"][-1]} if "labels" in facts else {"changes": before}
        self.issues[number] = {
            **self.issues.get(number, issue_of(body, number)),
            "body": body,
            **facts,
        }
        self.run("forms.yml", "issues", {"action": action, "issue": self.issues[number], **more})
        return "".join(self.comments.get(number, [])[-1:])

    def merge(self, number):
        """Merge a pull request, which fails on a conflict, and run what its push starts."""
        pull = self.pulls[number]
        git(self.repository, "merge", "--no-ff", "--no-edit", pull["head"])
        pull["state"] = "closed"
        self.issues[int(re.search(r"(?m)^Closes #(\d+)", pull["body"])[1])]["state"] = "closed"
        self.run("forms.yml", "push")
        while self.dispatched:
            name, data = self.dispatched.pop()
            self.run(name, "workflow_dispatch", inputs=data["inputs"])

    def run(self, name, event_name, event=(), inputs=()):
        """Run a workflow's jobs in order, and return the result of each."""
        workflow = yaml.safe_load((self.repository / ".github/workflows" / name).read_text())
        event = {"repository": {"default_branch": "trunk"}, **dict(event)}
        github = {"event_name": event_name, "event": event, "ref": "refs/heads/trunk"}
        github |= {"api_url": self.url, "repository": "lab/site"}
        context = Context(github=github, inputs=dict(inputs), needs={}, secrets=self.secrets)
        context["env"] = {k: expand(v, context) for k, v in workflow.get("env", {}).items()}
        artifacts = Path(tempfile.mkdtemp(dir=self.scratch))
        for id, job in workflow["jobs"].items():
            self.tokens[id], github["token"] = job.get("permissions", workflow["permissions"]), id
            is_run = _holds(job, context)
            result = self._run_job(job, context, artifacts) if is_run else "skipped"
            context["needs"][id] = {"result": result}
        self.results = {id: each["result"] for id, each in context["needs"].items()}
        return self.results

    def _run_job(self, job, context, artifacts):
        runner = Path(tempfile.mkdtemp(dir=self.scratch))
        for folder in ("bin", "temp", "work"):
            (runner / folder).mkdir()
        (runner / "bin/nox").write_text(NOX)
        (runner / "bin/nox").chmod(0o755)
        context["runner"] = {"temp": str(runner / "temp")}
        for step in (each for each in job["steps"] if _holds(each, context)):
            given = {name: expand(value, context) for name, value in step.get("with", {}).items()}
            match step.get("uses", "").partition("@")[0]:
                case "actions/checkout":
                    depth = [] if given.get("fetch-depth") == "0" else ["--depth", "1"]
                    git(
                        runner,
                        "clone",
                        "-q",
                        *depth,
                        "-b",
                        given["ref"],
                        self.repository.as_uri(),
                        "work",
                    )
                case "actions/upload-artifact":
                    shutil.copytree(given["path"], artifacts / given["name"])
                case "actions/download-artifact":
                    shutil.copytree(artifacts / given["name"], given["path"])
                case "" if "apt-get" not in step["run"]:
                    if self._run_script(step, context, runner):
                        return "failure"
        return "success"

    def _run_script(self, step, context, runner):
        assert "${{" not in step["run"], "an expression in a script is pasted into the shell"
        env = {
            **os.environ,
            **context["env"],
            **{name: expand(value, context) for name, value in step.get("env", {}).items()},
            "PATH": f"{runner / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "RUNNER_TEMP": str(runner / "temp"),
            "GITHUB_ACTIONS": "true",
            "GITHUB_API_URL": self.url,
            "GITHUB_SERVER_URL": "https://example.org",
            "GITHUB_REPOSITORY": "lab/site",
            "GITHUB_REPOSITORY_OWNER": "lab",
            "GITHUB_REF_NAME": "trunk",
            "GITHUB_RUN_ID": "77",
            "GH_CONFIG_DIR": str(runner / "gh"),
            "GH_NO_UPDATE_NOTIFIER": "1",
            "DO_NOT_TRACK": "1",
        }
        env["GH_ENTERPRISE_TOKEN"] = env.get("GH_TOKEN", "")  # gh's for any host but GitHub's
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        ours, theirs = socket.socketpair()
        with theirs, (runner / "log").open("wb") as log:
            script = subprocess.Popen(
                command,
                cwd=runner / "work",
                env=env | {"RUNNER_LINE": str(theirs.fileno())},
                pass_fds=[theirs.fileno()],
                stdout=log,
                stderr=log,
            )
        with script, ours, ours.makefile(encoding="utf-8") as requests:
            for request in requests:
                folder, *words, _ = request.split("\0")
                done = run_cli(*words, cwd=folder, env=env, apart=self.apart)
                (runner / "stdout").write_text(done.stdout, "utf-8")
                (runner / "stderr").write_text(done.stderr, "utf-8")
                ours.sendall(b"%d\n" % done.returncode)
        self.log += (printed := (runner / "log").read_text("utf-8"))
        print(printed)
        return script.returncode


def _holds(item, context):
    return evaluate(item.get("if", "True").removeprefix("${{").removesuffix("}}"), context)
