"""The student's side: an IPython shell that runs cells and answers the judge's calls."""

import base64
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

import numpy as np
from IPython.core.events import available_events
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from grader.cells.chance import seeded
from grader.cells.statements import Form, salvaged_statements, statements_in
from grader.sandbox import capture, channel, warming
from grader.sandbox.channel import OUT_OF_MEMORY
from grader.sandbox.errors import error_output, facts_of
from helpers.checks.call import Unusable, encoded_result
from helpers.checks.plain import NotPlain, encode

# A cell that starts with one of these is ordinary code, timed or silenced.
_WRAPPER = re.compile(r"\A\s*%%(time|capture) *\n")
_AWAITS = re.compile(r"\b(await|async)\b")
_INSTALLERS = ("pip", "pip3", "conda", "mamba", "micromamba", "uv")


class Shell(InteractiveShell):
    """Collects each cell's outputs in notebook form, up to a limit."""

    outputs: list[dict[str, Any]]
    # Whether the course's own code wrote to stderr, which is one way for a plain test to fail.
    complained = False
    # Whether the code being run is Python with no magics.
    is_plain = False
    warmed: set[int]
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
        shell.warmed = set()
        shell._rehearse()
        return shell

    def _rehearse(self) -> None:
        """Go through what every submission goes through. See `warming`."""
        _run_apart(warming.ALWAYS)
        call = pickle.dumps([np.ones(2)]), pickle.dumps(({}, None))
        for _ in range(8):
            self.run("def rehearsed(x):\n    return x, [1.0]", "definitions", True, True, 0, 0)
            self.run("rehearsed(1);", "python", True, True, 0, 0)
            json.dumps([self.look_up("rehearsed"), self.call("rehearsed", *call)])
        self.run("%pwd\ndel rehearsed\nrehearsed", "other", False, True, 0, 0)
        self.execution_count = 1

    def warm(self, topics: Sequence[int]) -> bool:
        """Whether any of them was new."""
        sources, new = list(warming.TOPICS.values()), sorted(set(topics) - self.warmed)
        for topic in new:
            _run_apart(sources[topic])
            self.warmed.add(topic)
        return bool(new)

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

    def transform_cell(self, raw_cell: str) -> str:
        """Plain Python needs none of IPython's slow search for magics."""
        # A magic in the code may bring us back here with other code.
        is_plain, self.is_plain = self.is_plain, False
        return raw_cell if is_plain else super().transform_cell(raw_cell)

    def should_run_async(self, raw_cell: str, **options: Any) -> bool:
        """IPython compiles the code once more to find out."""
        return bool(_AWAITS.search(raw_cell)) and super().should_run_async(raw_cell, **options)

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
        self,
        source: str,
        form: Form,
        students: bool,
        ends_cell: bool,
        text_limit: int,
        picture_limit: int,
    ) -> Any:
        self.events.cell_goes_on = not ends_cell  # type: ignore[attr-defined]
        self.outputs, self.complained, self.is_plain = [], False, form == "python"
        self.text_left, self.picture_left = text_limit, picture_limit
        self.compile.label = capture.STUDENT_CELL if students else "<cell"  # type: ignore[attr-defined]
        if not students:
            # A student's hook could otherwise rewrite the course's cells before they run.
            self.input_transformer_manager = type(self.input_transformer_manager)()
            self.input_transformers_post, self.ast_transformers = [], []
        # For its history, IPython would format each traceback, which takes longer than a notebook.
        self.execution_count += 1
        if form == "definitions" and not _AWAITS.search(source):
            last_value, error = None, self._define(source)
        else:
            self.ast_node_interactivity = "last_expr" if ends_cell else "none"
            result = self.run_cell(source, store_history=False)
            last_value, error = result.result, result.error_before_exec or result.error_in_exec
        if isinstance(error, MemoryError):
            os._exit(OUT_OF_MEMORY)
        if error is not None:
            self.outputs.append(error_output(error))
        value = None
        if not students:
            with suppress(NotPlain):
                value = encode(last_value)
        passed = error is None and not self.complained
        return {"outputs": self.outputs, "passed": passed, "value": value, "error": facts_of(error)}

    def _define(self, source: str) -> BaseException | None:
        """Most of a notebook is functions and imports, and `run_cell` would take far longer."""
        name = self.compile.cache(source, self.execution_count)
        try:
            with self.builtin_trap:
                exec(self.compile(f"{source}\n", name, "exec"), self.user_ns)
        except BaseException as error:
            return error
        finally:
            self.events.trigger("post_execute")
        return None

    def look_up(self, name: str) -> Any:
        if name not in self.user_ns:
            return {"missing": True}
        if callable(self.user_ns[name]):
            return {"function": True}
        return _answer(lambda: self.user_ns[name], (), {}, None)

    def call(self, name: str, pickled_args: bytes, pickled_options: bytes) -> Any:
        args, (keywords, through) = pickle.loads(pickled_args), pickle.loads(pickled_options)
        # The answer may have deleted itself since it was looked up.
        function = self.user_ns.get(name)
        named = {key: _writable(arg) for key, arg in keywords.items()}
        try:
            return _answer(function, [_writable(arg) for arg in args], named, through)
        finally:
            # The next cell would show what the function drew, and so a hidden test's input.
            pyplot = sys.modules["matplotlib.pyplot"]
            if pyplot.get_fignums():
                pyplot.close("all")


def _run_apart(source: str) -> None:
    with warnings.catch_warnings(action="ignore"):
        exec(source, {})


def _no_installing(line: str) -> None:
    print("Nothing is installed during grading.")


def _run_once(timeit: Any) -> Any:
    """`%timeit` would repeat for seconds, and as many times as the machine's speed allows."""

    def magic(line: str, cell: str | None = None) -> Any:
        counts = [f"{option}1" for option in ("-n", "-r") if not re.search(rf"(^| ){option}", line)]
        return timeit(" ".join([*counts, line]), cell)

    return magic


def _writable(arg: Any) -> Any:
    """A table's column is a read-only array, and stays one when it is unpickled."""
    return arg.copy("K") if isinstance(arg, np.ndarray) and not arg.flags.writeable else arg


def _answer(function: Any, args: Any, keywords: Any, through: Any) -> Any:
    try:
        return {"value": encoded_result(function, args, keywords, through)}
    except NotImplementedError:
        return {"not attempted": True}
    except Unusable as problem:
        if isinstance(problem.__cause__, MemoryError):
            os._exit(OUT_OF_MEMORY)
        return {
            "reason": problem.reason,
            "detail": problem.detail[:1000],
            "raised": " ".join(problem.raised),
            "line": problem.line,
            "error": facts_of(problem.__cause__),
        }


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
                for method, *args in pickle.loads(channel.receive(judge)):
                    reply = getattr(shell, method)(*args)
                    if os.getpid() != pid:
                        return  # A copy made by the student's own fork() must not answer too.
                    channel.send(judge, json.dumps(reply).encode())
                    if channel.ends_the_turn(reply):
                        break
    except MemoryError:
        leave(OUT_OF_MEMORY)
    finally:
        leave(0)
