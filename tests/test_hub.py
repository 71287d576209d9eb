"""docs/hub.md, followed on a real JupyterHub on loopback, with accounts that are made for it."""

import json
import os
import re
import secrets
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from grader.course.course import Course
from grader.publish.public import refuse_leaks
from scripts.installs.shared import free_port
from tests.browser.lab import PATIENCE_MS, browser_page

ROOT = Path(__file__).parents[1]
# Other accounts may be unable to read the Python that runs the tests.
PATH = "/usr/bin:/bin:/usr/sbin"
PASSED_ON = re.compile(r"PIP_(?!CONSTRAINT).*|SSL_CERT_.*|\w+_proxy", re.IGNORECASE)
pytestmark = [
    pytest.mark.install,
    pytest.mark.skipif(
        not (shutil.which("configurable-http-proxy") and os.geteuid() == 0),
        reason="it makes accounts, so it needs root, and Debian's node-configurable-http-proxy",
    ),
]


class Machine:
    """The guide's machine. Only its folder and its accounts' names differ from the guide's."""

    def __init__(self, top):
        self.top, self.hub, self.password = top, top / "hub", secrets.token_hex()
        tag = secrets.token_hex(3)
        self.accounts = {name: f"{name}{tag}" for name in ("teacher", "ada", "bob")}
        self.env = {name: value for name, value in os.environ.items() if PASSED_ON.fullmatch(name)}
        # A Node.js that is not Debian's does not look there.
        self.env |= {"PATH": PATH, "LANG": "C.UTF-8", "NODE_PATH": "/usr/share/nodejs"}
        if pins := os.environ.get("PIP_CONSTRAINT"):
            self.env["PIP_CONSTRAINT"] = shutil.copy(pins, top)

    def home(self, who):
        return self.top / who

    def shell(self, who, script, check=True):
        account = self.accounts.get(who, "root")
        done = subprocess.run(
            ["bash", "-euc", script],
            cwd=self.home(who),
            env=self.env | {"HOME": str(self.home(who)), "USER": account},
            user=account,
            group=account,
            extra_groups=[],
            umask=0o022,
            capture_output=True,
            encoding="utf-8",
        )
        assert not (check and done.returncode), done.stdout[-2000:] + done.stderr[-2000:]
        return done.stdout

    def follow(self, step):
        guide = (ROOT / "docs/hub.md").read_text(encoding="utf-8")
        (script,) = re.findall(rf"```sh\n# {step}\n(.*?)```", guide, re.DOTALL)
        script = re.sub(r"\b(teacher|ada|bob)\b", lambda name: self.accounts[name[0]], script)
        weekly = ". ~/grading/bin/activate; cd ~/my-course\n" * step.startswith("to ")
        who = "root" if step == "as root" else "teacher"
        return self.shell(who, weekly + script.replace("/opt/hub", str(self.hub)))


@pytest.fixture
def machine():
    with tempfile.TemporaryDirectory() as top:
        Path(top).chmod(0o755)
        machine, made = Machine(Path(top)), []
        machine.home("root").mkdir()
        try:
            for name, account in machine.accounts.items():
                home = machine.home(name)
                subprocess.run(["useradd", "-mU", "-d", home, "-s/bin/bash", account], check=True)
                made.append(account)
                subprocess.run("chpasswd", input=f"{account}:{machine.password}", text=True)
                # The guide must close the instructor's home itself.
                home.chmod(0o755 if name == "teacher" else 0o700)
            yield machine
        finally:
            for account in made:
                subprocess.run(["userdel", "--force", account], check=True)


@contextmanager
def running_hub(machine):
    port, state = free_port(), machine.hub / "state"
    options = [
        f"--JupyterHub.bind_url=http://127.0.0.1:{port}",
        f"--JupyterHub.hub_bind_url=http://127.0.0.1:{free_port()}",
        f"--ConfigurableHTTPProxy.api_url=http://127.0.0.1:{free_port()}",
        f"--Spawner.http_timeout={PATIENCE_MS // 1000}",
    ]
    env = machine.env | {"PATH": f"{machine.hub}/env/bin:{PATH}"}
    log = state / "log"
    with log.open("w") as output:
        hub = subprocess.Popen(["jupyterhub", *options], cwd=state, env=env, stderr=output)
    try:
        while "JupyterHub is now running" not in log.read_text():
            assert hub.poll() is None
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}"
    finally:
        started = psutil.Process(hub.pid).children(recursive=True) if hub.poll() is None else []
        hub.terminate()
        hub.wait()
        for process in psutil.wait_procs(started, timeout=10)[1]:
            process.kill()
        print(log.read_text()[-5000:])


def log_in(page, machine, hub, who):
    page.context.clear_cookies()
    page.goto(hub)
    page.fill("[name=username]", machine.accounts[who])
    page.fill("[name=password]", machine.password)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Start here")).to_be_visible()


def press(page, button):
    """In the Assignment List."""
    if not page.locator("#released_assignments_list").is_visible():
        page.locator(".lm-MenuBar-item", has_text="Nbgrader").click()
        page.locator(".lm-Menu-item", has_text="Assignment List").click()
    page.get_by_role("button", name=button, exact=True).click()


def answer(path, answers):
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = answers.get(cell["metadata"]["nbgrader"]["grade_id"], cell["source"])
    path.write_text(json.dumps(notebook))


def readable_by(machine, who):
    """The files of the hub and of the homes that a student can open, less libraries' code."""
    search = f"find {machine.top} -type f -readable -print0"
    paths = map(Path, filter(None, machine.shell(who, search, check=False).split("\0")))
    is_ours = re.compile(r"site-packages/(helpers|grader|mlcourse)").search
    return [p for p in paths if is_ours(str(p)) or not p.is_relative_to(machine.hub / "env")]


def test_two_students_have_a_week_on_a_hub_and_can_read_no_answer(machine):
    teacher = machine.home("teacher")
    subprocess.run(
        ["git", "clone", "--quiet", "--no-local", ROOT, teacher / "mlcourse"], check=True
    )
    subprocess.run(["chown", "-R", machine.accounts["teacher"], teacher], check=True)
    for step in ("as teacher", "as root", "to hand out"):
        machine.follow(step)
    course = Course.at(ROOT)
    (master,) = course.masters("ps1")
    answers = {
        "ada": {"minutes_between": "def minutes_between(start, end):\n    return 85"},
        "bob": {c.name: c.source for c in master.with_role("answer")},
    }
    work = {who: machine.home(who) / "linear-models/release/ps1/ps1.ipynb" for who in answers}

    with running_hub(machine) as hub, browser_page() as page:
        for who in answers:
            log_in(page, machine, hub, who)
            press(page, "Fetch")
            expect(page.get_by_role("button", name="Submit")).to_be_visible()
            answer(work[who], answers[who])
            press(page, "Submit")
            expect(page.get_by_role("button", name="Fetch Feedback")).to_be_visible()
        assert "2 students" in machine.follow("to grade")
        for who, score in [("bob", 39), ("ada", 0)]:
            log_in(page, machine, hub, who)
            press(page, "Fetch Feedback")
            expect(page.get_by_text("view feedback")).to_be_visible()
            (feedback,) = work[who].parent.glob("feedback/*/ps1.html")
            assert f"<b>{score}</b>" in feedback.read_text(encoding="utf-8")

    links = re.findall(r"\]\((\.\.[^)#]+)", work["ada"].read_text())
    assert links
    assert all((work["ada"].parent / link).exists() for link in links)

    source = teacher / "my-course/source/ps1/ps1.ipynb"
    source.write_text(source.read_text().replace("The airport shuttle", "The harbour shuttle"))
    machine.follow("to correct")
    # Loading its settings is what takes a handout in, when a server starts.
    machine.shell("ada", f"{machine.hub}/env/bin/jupyter-server --show-config")
    for words in ("harbour shuttle", "return 85", "was corrected"):
        assert words in work["ada"].read_text()

    readable = readable_by(machine, "ada")
    assert work["ada"] in readable
    assert not [p for p in readable if p.is_relative_to(teacher) or "grader" in p.parts]
    assert work["bob"] not in readable
    refuse_leaks(course, {str(path): path.read_bytes() for path in readable}, "The hub")
