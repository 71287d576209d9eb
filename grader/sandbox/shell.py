"""The student's side: an IPython shell that runs cells and answers the judge's calls."""

import base64
import importlib
import io
import json
import os
import pickle
import re
import socket
import subprocess
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from IPython.core.events import available_events
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from grader.cells.chance import seeded
from grader.cells.statements import salvaged_statements, statements_in
from grader.sandbox import capture, channel
from grader.sandbox.channel import OUT_OF_MEMORY
from grader.sandbox.errors import error_output, facts_of
from helpers.checks.call import Unusable, plain_result
from helpers.checks.plain import NotPlain, encode

WARM_UP = """
import numpy as np, pandas as pd, matplotlib.pyplot as plt, helpers.checks
plt.switch_backend(plt.get_backend())
pd.DataFrame({"a": [1], "b": ["c"]}).groupby("b").mean()
del np, pd, plt, helpers
"""
# A cell that starts with one of these is ordinary code, timed or silenced.
_WRAPPER = re.compile(r"\A\s*%%(time|capture) *\n")
_INSTALLERS = ("pip", "pip3", "conda", "mamba", "micromamba", "uv")


class Shell(InteractiveShell):
    """Collects each cell's outputs in notebook form, up to a limit."""

    outputs: list[dict[str, Any]]
    # Whether the course's own code wrote to stderr, which is one way for a plain test to fail.
    complained = False
    text_left = picture_left = 0

    @classmethod
    def create(cls, folder: str) -> "Shell":
        # The history database would start a thread, and a process with threads cannot fork safely.
        config = Config({"HistoryManager": {"enabled": False}})
        shell = cls.instance(
            config=config,
            ipython_dir=folder,
            colors="nocolor",
            compiler_class=capture.Compiler,
            displayhook_class=capture.Results,
            display_pub_class=capture.Displays,
        )
        shell.outputs = []
        shell.user_ns["exit"] = shell.user_ns["quit"] = sys.exit
        for installer in _INSTALLERS:
            shell.register_magic_function(_no_installing, magic_name=installer)
        timeit = shell.find_line_magic("timeit")
        shell.register_magic_function(_run_once(timeit), "line_cell", "timeit")
        # Whatever is done on first use is done once here, not once for every student.
        shell.run(WARM_UP, False, True, 0, 0)
        shell.displayhook.flush()
        return shell

    def preload(self, modules: Sequence[str]) -> None:
        for module in modules:
            importlib.import_module(module)

    def init_events(self) -> None:
        super().init_events()
        callbacks = self.events.callbacks
        self.events = capture.Events(self, available_events)
        self.events.callbacks = callbacks

    def say(self, name: str, text: str) -> None:
        if self.text_left < 0:
            return
        kept, self.text_left = text[: self.text_left], self.text_left - len(text)
        if self.text_left < 0:
            kept += "\n[Output cut at the limit.]\n"
        if self.outputs and self.outputs[-1].get("name") == name:
            self.outputs[-1]["text"] += kept
        else:
            self.outputs.append({"output_type": "stream", "name": name, "text": kept})

    def show(self, bundle: dict[str, Any]) -> None:
        data = {
            kind: base64.b64encode(value).decode() if isinstance(value, bytes) else value
            for kind, value in bundle.items()
            if isinstance(value, str | bytes)
        }
        self.picture_left -= 100 + sum(map(len, data.values()))
        if self.picture_left >= 0:
            self.outputs.append({"output_type": "display_data", "data": data})
        else:
            self.say("stdout", "[Output cut at the limit.]\n")

    def enable_gui(self, gui: Any = None) -> None:
        """`%matplotlib` asks for an event loop, and there is no window to need one."""

    def enable_matplotlib(self, gui: Any = None) -> Any:
        """Whichever backend `%matplotlib` names, a marker needs the pictures."""
        return super().enable_matplotlib("inline")

    def system(self, cmd: str) -> None:
        if re.match(rf".*\b({'|'.join(_INSTALLERS)})\b.* install ", cmd):
            return _no_installing(cmd)
        done = subprocess.run(
            self.var_expand(cmd, depth=1),
            shell=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )
        self.user_ns["_exit_code"] = done.returncode
        self.say("stdout", done.stdout)

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """`run` reports the error. IPython's own traceback takes longer than a whole notebook."""

    showsyntaxerror = showtraceback

    def show_usage_error(self, exc: Any) -> None:
        pass

    def statements(self, source: str) -> Any:
        """The top-level statements of a cell that has magics or syntax errors, as Python."""
        python = source
        with suppress(Exception):
            python = self.input_transformer_manager.transform_cell(_WRAPPER.sub("", source))
        return {"statements": statements_in(python) or salvaged_statements(python)}

    def run(
        self, source: str, students: bool, ends_cell: bool, text_limit: int, picture_limit: int
    ) -> Any:
        self.events.cell_goes_on = not ends_cell  # type: ignore[attr-defined]
        self.ast_node_interactivity = "last_expr" if ends_cell else "none"
        self.outputs, self.complained = [], False
        self.text_left, self.picture_left = text_limit, picture_limit
        self.compile.label = capture.STUDENT_CELL if students else "<cell"  # type: ignore[attr-defined]
        if not students:
            # A student's hook could otherwise rewrite the course's cells before they run.
            self.input_transformer_manager = type(self.input_transformer_manager)()
            self.input_transformers_post, self.ast_transformers = [], []
        result = self.run_cell(source, store_history=True)
        error = result.error_before_exec or result.error_in_exec
        if isinstance(error, MemoryError):
            os._exit(OUT_OF_MEMORY)
        if error is not None:
            self.outputs.append(error_output(error))
        value = None
        if not students:
            with suppress(NotPlain):
                value = encode(result.result)
        passed = error is None and not self.complained
        return {"outputs": self.outputs, "passed": passed, "value": value, "error": facts_of(error)}

    def look_up(self, name: str) -> Any:
        if name not in self.user_ns:
            return {"missing": True}
        if callable(self.user_ns[name]):
            return {"function": True}
        return _answer(lambda: self.user_ns[name], ())

    def call(self, name: str, args: Any, kwargs: dict[str, Any]) -> Any:
        def function(*values: Any) -> Any:
            named = dict(zip(kwargs, values[len(args) :], strict=True))
            return self.user_ns[name](*values[: len(args)], **named)

        try:
            return _answer(function, [*args, *kwargs.values()])
        finally:
            # The next cell would show what the function drew, and so a hidden test's input.
            pyplot = sys.modules["matplotlib.pyplot"]
            if pyplot.get_fignums():
                pyplot.close("all")


def _no_installing(line: str) -> None:
    print("Nothing is installed during grading.")


def _run_once(timeit: Any) -> Any:
    """`%timeit` would repeat for seconds, and as many times as the machine's speed allows."""

    def magic(line: str, cell: str | None = None) -> Any:
        counts = [f"{option}1" for option in ("-n", "-r") if not re.search(rf"(^| ){option}", line)]
        return timeit(" ".join([*counts, line]), cell)

    return magic


def _answer(function: Any, args: Any) -> Any:
    try:
        return {"value": encode(plain_result(function, args))}
    except NotImplementedError:
        return {"not attempted": True}
    except Unusable as problem:
        if isinstance(problem.__cause__, MemoryError):
            os._exit(OUT_OF_MEMORY)
        facts = facts_of(problem.__cause__)
        return {"reason": problem.reason, "detail": problem.detail[:1000], "error": facts}


def serve(shell: Shell, judge: socket.socket, scratch: str) -> None:
    """Answer the judge's requests until it hangs up. Never returns."""
    os.chdir(scratch)
    os.environ.update(HOME=scratch, TMPDIR=scratch, NBGRADER_EXECUTION="autograde")
    sys.path.insert(0, scratch)
    sys.stdin = io.StringIO()
    sys.stdout, sys.stderr = capture.Stream(shell, "stdout"), capture.Stream(shell, "stderr")
    warnings.showwarning = lambda message, category, *_, **__: shell.say(
        "stderr", f"{category.__name__}: {message}\n"
    )
    pid, leave = os.getpid(), os._exit
    try:
        judge.setblocking(True)
        channel.send(judge, b"{}")
        with seeded():
            while True:
                method, *args = pickle.loads(channel.receive(judge))
                reply = getattr(shell, method)(*args)
                if os.getpid() != pid:
                    break  # A copy made by the student's own fork() must not answer too.
                channel.send(judge, json.dumps(reply).encode())
    except MemoryError:
        leave(OUT_OF_MEMORY)
    finally:
        leave(0)
