"""Serve a deck on loopback. Its demos run in one frame, the stage, which is Voila's page."""

import asyncio
import threading
import webbrowser
from typing import Any

import nbformat
from jupyter_core.utils import ensure_async
from jupyter_server.base.handlers import JupyterHandler
from nbformat import NotebookNode
from tornado import web
from traitlets.config import Config
from voila.app import Voila

from grader.model.errors import CourseError
from grader.publish.deck.page import REVEAL, STATIC, Deck

# Voila's page asks a CDN for its icons. A lecture hall with no network would wait for ever.
OFFLINE = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"
# A page ends its kernel as it closes. This catches the kernel of a page that could not.
ABANDONED_SECONDS = 60


class _DeckPage(JupyterHandler):
    @web.authenticated
    async def get(self) -> None:
        # Reading the token sets the cookie that the page needs to end its kernel.
        _ = self.xsrf_token
        self.set_header("Cache-Control", "no-store")
        try:
            self.write(await asyncio.to_thread(self.settings["deck"].page, self.base_url))
        except CourseError as error:
            self.set_status(500)
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            self.write(str(error))


class _Pulse(JupyterHandler):
    """Says whether a kernel is alive. That it answers at all says that the server is."""

    @web.authenticated
    async def get(self, kernel_id: str) -> None:
        kernels = self.kernel_manager
        is_known = kernel_id in kernels
        is_alive = is_known and await ensure_async(kernels.get_kernel(kernel_id).is_alive())
        self.write({"alive": is_alive})


def _keep_what_the_demos_need(request: JupyterHandler, notebook: NotebookNode, cwd: str) -> None:
    """Leave the code up to the last demo, each cell in its place and free to fail."""
    last = int(request.get_argument("last", "0"))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "", "language": "python"}
    notebook.cells = [
        nbformat.v4.new_code_cell(
            cell.source if cell.cell_type == "code" else "", metadata={"tags": ["raises-exception"]}
        )
        for cell in notebook.cells[: last + 1]
    ]


class Presenter(Voila):
    def init_handlers(self) -> list[Any]:
        *others, (_, voila_page, options) = super().init_handlers()
        return [
            *others,
            (self.server_url, _DeckPage),
            (f"{self.server_url}stage()", voila_page, options),
            (f"{self.server_url}pulse/(.*)", _Pulse),
            (f"{self.server_url}deck/(.*)", web.StaticFileHandler, {"path": STATIC}),
            (f"{self.server_url}reveal/(.*)", web.StaticFileHandler, {"path": REVEAL}),
        ]

    def launch_browser(self) -> None:
        # Voila's own leaves the token out, and so opens on a login page.
        address = f"{self.connection_url}?token={self.identity_provider.token}"
        browser = webbrowser.get(self.browser) if self.browser else webbrowser
        threading.Thread(target=browser.open, args=[address], daemon=True).start()


def settings_for(deck: Deck) -> Config:
    application = {"deck": deck, "headers": {"Content-Security-Policy": OFFLINE}}
    return Config(
        Voila={
            "ip": "127.0.0.1",
            "auto_token": True,
            "tornado_settings": application,
            "kernel_websocket_connection_class": "helpers.demos.connection.Prompt",
        },
        VoilaConfiguration={
            "prelaunch_hook": _keep_what_the_demos_need,
            "show_tracebacks": True,
            "file_allowlist": [],
        },
        # A restarted kernel would be alive, and have no demos.
        KernelManager={"autorestart": False},
        MappingKernelManager={"cull_idle_timeout": ABANDONED_SECONDS, "cull_interval": 10},
    )
