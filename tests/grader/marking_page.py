"""The marking page's server, and a marker who fills in its forms as a browser would."""

import asyncio
import re
import subprocess
import sys
import threading
from contextlib import contextmanager

import requests
from bs4 import BeautifulSoup

from grader.course.course import Course
from grader.gradebook.marking.markers import link_keys
from grader.marking.server import listening, open_office, serve
from tests.grader.small_course import cell, find, master, remove

SCHEME = "**Mark scheme.** 1: names the $n$ aardvarks. 1: says why. 2: gives the zebra bound."
WHY, THEN = "ps1/why", "ps1/then"


def two_questions():
    source = master()
    remove(source, "picture")
    find(source, "why").source = f"Because of the aardvark theorem.\n\n{SCHEME}"
    find(source, "why").metadata.nbgrader["points"] = 4
    model = "Penguins migrate southward during winter.\n\nRubric:\n- -1 if vague\n- -2 if wrong"
    source.cells += [cell("text", "ask5", "## 5. And then?"), cell("written", "then", model, 2)]
    return source


@contextmanager
def serving(course):
    """In this process. Yields a function from a marker's name to their link."""
    office = open_office(Course.at(course.root), "ps1")
    sockets, ready, loop = listening("127.0.0.1", 0), threading.Event(), asyncio.new_event_loop()
    office.address = f"http://127.0.0.1:{sockets[0].getsockname()[1]}/"
    task = loop.create_task(serve(office, sockets, ready.set))
    thread = threading.Thread(target=loop.run_until_complete, args=[asyncio.wait([task])])
    thread.start()

    def link(name):
        with office.store.reading() as db:
            return office.link(link_keys(db)[name])

    try:
        assert ready.wait(120)
        yield link
    finally:
        loop.call_soon_threadsafe(task.cancel)
        thread.join()
        loop.close()
        office.store.close()


def start_server(root, *options):
    """`mlcourse mark ps1` in a process of its own. Returns it, and each link that it prints."""
    command = [sys.executable, "-m", "grader", "mark", "ps1", "--no-browser", *map(str, options)]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    server, said = subprocess.Popen(command, cwd=root, **output), ""
    while "Ctrl-C" not in said:
        said += (line := server.stdout.readline())
        assert line, said
    links = dict(re.findall(r"^ *(.+): (http\S+)$", said, re.MULTILINE))
    return server, links | {"Instructor": list(links.values())[-1]}


class Marker:
    def __init__(self, link, instructor=None):
        self.instructor = instructor or self
        self.session, self.address = requests.Session(), link.partition("?")[0]
        self.session.trust_env = False
        self.page = BeautifulSoup(self.session.get(link).text, "html.parser")

    def get(self, path="", **query):
        if "tab" in self.fields():
            self.send("gone")
        self.reply = self.session.get(self.address + path, params=query)
        self.page = BeautifulSoup(self.reply.text, "html.parser")
        return self

    def queue(self, key=WHY):
        return self.get("mark", queue=key)

    def find(self, student, title="Why"):
        """Open one student's answer, at the address that the instructor finds for it."""
        found = self.instructor.session.get(f"{self.address}students", params={"find": student})
        links = BeautifulSoup(found.text, "html.parser")
        return self.get(links.find("a", string=re.compile(title))["href"])

    def fields(self):
        found = {}
        for control in self.page.select("form :is(input, textarea)[name]"):
            if control.get("type") not in ("checkbox", "radio") or control.has_attr("checked"):
                value = control.text if control.name == "textarea" else control.get("value", "")
                is_box = control.get("type") == "checkbox"
                found.setdefault(control["name"], []).append(value or "on" * is_box)
        return found

    def send(self, path, **changed):
        """Returns the reply, and leaves the page as it is."""
        data, headers = self.fields() | changed, {"X-Requested-With": "fetch"}
        return self.session.post(self.address + path, data=data, headers=headers)

    def press(self, path, **changed):
        reply = self.send(path, **changed)
        assert reply.status_code == 200, reply.text
        self.page = BeautifulSoup(reply.text, "html.parser")
        return self

    def refusal(self, path, **changed):
        reply = self.send(path, **changed)
        assert reply.status_code in (400, 403), reply.text
        return reply.text

    def text(self, selector="#answer"):
        return " ".join(" ".join(part.text for part in self.page.select(selector)).split())

    def students(self):
        """Whose answers are on the screen."""
        if "seen" not in self.fields():
            return []
        return BeautifulSoup(self.send("names").text, "html.parser").text.split(", ")
