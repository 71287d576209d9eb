"""A Jupyter server extension that keeps nbgrader's formgrader from saving over an unseen mark."""

from typing import Any

from jupyter_server.utils import url_path_join

from grader.formgrader.handlers import ROUTES


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    """Extensions load in alphabetical order, so these routes come before nbgrader's own."""
    stock = server.extension_manager.extensions.get("nbgrader.server_extensions.formgrader")
    if stock and stock.enabled:
        routes = [(url_path_join(server.base_url, path), handler) for path, handler in ROUTES]
        server.web_app.add_handlers(".*$", routes)
