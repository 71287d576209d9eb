"""The student's side: an IPython shell that runs cells and answers the judge's calls."""

import base64
import io
import json
import os
import pickle
import random
import socket
import subprocess
import sys
import traceback
import warnings
from contextlib import suppress
from typing import Any

import numpy as np
from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from grader.sandbox import channel
from grader.sandbox.channel import OUT_OF_MEMORY
from helpers.checks.call import Unusable, plain_result
from helpers.checks.plain import NotPlain, encode

STUDENT_CELL = "<your cell"


class _Compiler(CachingCompiler):
    label = "<cell"

    def get_code_name(self, raw_code: str, transformed_code: str, number: int) -> str:
        return f"{self.label} {number}>"


class _Results(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        self.shell.show(format_dict)  # type: ignore[union-attr]

    def finish_displayhook(self) -> None:
        pass


class _Displays(DisplayPublisher):
    def publish(self, data: Any, *args: Any, **kwargs: Any) -> None:
        self.shell.show(data)

    def clear_output(self, wait: bool = False) -> None:
        pass


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, shell: "Shell", name: str) -> None:
        self._shell, self._name = shell, name

    def write(self, text: str) -> int:
        if text and self._name == "stderr" and not _called_by_student():
            self._shell.complained = True
        self._shell.say(self._name, text)
        return len(text)


def _called_by_student() -> bool:
    frames = traceback.walk_stack(sys._getframe())
    return any(frame.f_code.co_filename.startswith(STUDENT_CELL) for frame, _ in frames)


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
            compiler_class=_Compiler,
            displayhook_class=_Results,
            display_pub_class=_Displays,
        )
        shell.outputs = []
        shell.user_ns["exit"] = shell.user_ns["quit"] = sys.exit
        for installer in ("pip", "conda", "mamba", "micromamba", "uv"):
            shell.register_magic_function(_no_installing, magic_name=installer)
        return shell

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

    def system(self, cmd: str) -> None:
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

    def run(self, source: str, students: bool, text_limit: int, picture_limit: int) -> Any:
        self.outputs, self.complained = [], False
        self.text_left, self.picture_left = text_limit, picture_limit
        self.compile.label = STUDENT_CELL if students else "<cell"  # type: ignore[attr-defined]
        if not students:
            # A student's hook could otherwise rewrite the course's cells before they run.
            self.input_transformer_manager = type(self.input_transformer_manager)()
            self.input_transformers_post, self.ast_transformers = [], []
        result = self.run_cell(source, store_history=True)
        error = result.error_before_exec or result.error_in_exec
        if isinstance(error, MemoryError):
            os._exit(OUT_OF_MEMORY)
        if error is not None:
            self.outputs.append(_error_output(error))
        value = None
        if not students:
            with suppress(NotPlain):
                value = encode(result.result)
        passed = error is None and not self.complained
        return {"outputs": self.outputs, "passed": passed, "value": value}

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

        return _answer(function, [*args, *kwargs.values()])


def _no_installing(line: str) -> None:
    print("Nothing is installed during grading.")


def _answer(function: Any, args: Any) -> Any:
    try:
        return {"value": encode(plain_result(function, args))}
    except NotImplementedError:
        return {"not attempted": True}
    except Unusable as problem:
        if isinstance(problem.__cause__, MemoryError):
            os._exit(OUT_OF_MEMORY)
        return {"reason": problem.reason, "detail": problem.detail[:1000]}


def _error_output(error: BaseException) -> dict[str, Any]:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith("<")]
    lines = [*traceback.format_list(frames[-10:]), *traceback.format_exception_only(error)]
    return {
        "output_type": "error",
        "ename": type(error).__name__,
        "evalue": str(error)[:1000],
        "traceback": [line.rstrip()[:1000] for line in lines[:50]],
    }


def serve(shell: Shell, judge: socket.socket, scratch: str) -> None:
    """Answer the judge's requests until it hangs up. Never returns."""
    os.chdir(scratch)
    os.environ.update(HOME=scratch, TMPDIR=scratch, NBGRADER_EXECUTION="autograde")
    sys.path.insert(0, scratch)
    sys.stdin = io.StringIO()
    sys.stdout, sys.stderr = _Stream(shell, "stdout"), _Stream(shell, "stderr")
    warnings.showwarning = lambda message, category, *_, **__: shell.say(
        "stderr", f"{category.__name__}: {message}\n"
    )
    # Work that forgets to seed still gets the same marks on every run.
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    pid, leave = os.getpid(), os._exit
    try:
        judge.setblocking(True)
        channel.send(judge, b"{}")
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
