"""A built site on loopback, in a sub-folder, and a browser that may reach nothing else."""

import threading
from collections import Counter
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from bs4 import BeautifulSoup

SUB_FOLDER = "/~teacher/linear-models/"
DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 375, "height": 740}


@contextmanager
def served(site):
    """Yields the site's address, and a count of the bytes sent for each of its files."""
    sent = Counter()

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            path = unquote(urlsplit(path).path)
            inside = path.startswith(SUB_FOLDER) and ".." not in path
            return str(site / (path.removeprefix(SUB_FOLDER) if inside else "outside/the/site"))

        def copyfile(self, source, output):
            data = source.read()
            sent[unquote(urlsplit(self.path).path).removeprefix(SUB_FOLDER)] += len(data)
            output.write(data)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_FOLDER}", sent
        finally:
            server.shutdown()


def watch(page, address):
    """Blocks every other host, and turns the browser's cache off. Returns a list of what fails."""
    faults = []

    def block(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    page.route(lambda url: not url.startswith(address), block)
    page.on("pageerror", lambda error: faults.append(f"error: {error}"))
    page.on("console", lambda said: said.type == "error" and faults.append(said.text))
    page.on("response", lambda got: got.status < 400 or faults.append(f"{got.status}: {got.url}"))
    return faults


def pages_of(site):
    return sorted(path.relative_to(site).as_posix() for path in Path(site).rglob("*.html"))


def dead_links(site):
    """Each link, picture, script or reel that names a file or an anchor which the site lacks."""
    soups = {
        name: BeautifulSoup((site / name).read_bytes(), "html.parser") for name in pages_of(site)
    }
    anchors = {name: {tag["id"] for tag in soup.select("[id]")} for name, soup in soups.items()}
    for name, soup in soups.items():
        for attribute in ("href", "src", "data-reel"):
            for link in {tag[attribute] for tag in soup.select(f"[{attribute}]")}:
                parts = urlsplit(urljoin(SUB_FOLDER + quote(name), link))
                target, anchor = (
                    unquote(parts.path).removeprefix(SUB_FOLDER),
                    unquote(parts.fragment),
                )
                if parts.scheme:
                    continue
                if target.startswith("/") or not (site / target).is_file():
                    yield f"{name}: no file for {link}"
                elif anchor and anchor not in anchors.get(target, ()):
                    yield f"{name}: no anchor for {link}"


def started(demo):
    """Scroll to a demo, and wait until it moves."""
    demo.scroll_into_view_if_needed()
    demo.and_(demo.page.locator(".demo-live")).wait_for()
    return demo
