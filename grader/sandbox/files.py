"""Which files student code may touch, enforced by Landlock."""

import os
import site
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import py_landlock as landlock
from py_landlock import AccessFs, abi
from py_landlock.prctl import set_no_new_privs

import helpers

READ = AccessFs.READ_FILE | AccessFs.EXECUTE
WORK = (
    AccessFs.READ_FILE | AccessFs.READ_DIR | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
    | AccessFs.MAKE_REG | AccessFs.MAKE_DIR | AccessFs.MAKE_SYM
    | AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR | AccessFs.REFER
)  # fmt: skip
SYSTEM = [
    *("/usr", "/bin", "/lib", "/lib64", "/nix/store", "/var/cache/fontconfig"),
    *("/etc/fonts", "/etc/ld.so.cache", "/etc/localtime", "/etc/mime.types", "/etc/alternatives"),
    *("/dev/urandom", "/dev/zero", "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"),
    # joblib counts the cores by these.
    *(f"/sys/fs/cgroup/{n}" for n in ("cpu.max", "cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us")),
]


def readable(private: Sequence[Path]) -> list[tuple[Path, AccessFs]]:
    """Python, its libraries and `helpers`, less anything `private` that lies among them."""
    # Never a whole prefix: the course folder itself may be one.
    parts = ["bin", "lib", "lib64", "pyvenv.cfg"]
    python = [Path(prefix, part) for prefix in {sys.prefix, sys.base_prefix} for part in parts]
    packages = [*site.getsitepackages(), site.getusersitepackages(), *helpers.__path__]
    wanted = {Path(path).resolve() for path in [*SYSTEM, *map(str, python), *packages]}
    # An installed grader carries a copy of source/.
    graders = [Path(__file__).parents[1], *(Path(folder, "grader") for folder in packages)]
    hidden = [path.resolve() for path in [*private, *graders] if path.exists()]
    return list(_around(sorted(wanted), hidden))


def _around(paths: Iterable[Path], hidden: Sequence[Path]) -> Iterator[tuple[Path, AccessFs]]:
    """Landlock can only grant, so a folder that holds something hidden is granted in pieces."""
    for path in paths:
        if path in hidden or path.is_symlink() or not os.access(path, os.R_OK):
            continue
        if not path.is_dir():
            yield path, READ
        elif any(secret.is_relative_to(path) for secret in hidden):
            # Python must list a folder to import from it. That shows names, but no contents.
            if str(path) in sys.path:
                yield path, AccessFs.READ_DIR
            yield from _around(sorted(path.iterdir()), hidden)
        else:
            yield path, READ | AccessFs.READ_DIR


class Ruleset:
    """Made once in the zygote, since adding hundreds of rules takes longer than most notebooks.

    Each fork adds its own two folders, which cease to exist when it ends.
    """

    def __init__(self, rules: Iterable[tuple[Path, AccessFs]]) -> None:
        # What an older Landlock cannot restrict, the system call filter does.
        version, handled = landlock.get_abi_version(), landlock.RulesetAttr()
        handled.handled_access_fs = self._supported = abi.get_supported_fs(version)
        handled.handled_access_net = abi.get_supported_net(version)
        handled.scoped = abi.get_supported_scope(version)
        self._descriptor = landlock.create_ruleset(handled)
        for path, access in [*rules, (Path(os.devnull), AccessFs.READ_FILE | AccessFs.WRITE_FILE)]:
            self._grant(path, access)

    def _grant(self, path: Path | str, access: AccessFs) -> None:
        rule = landlock.PathBeneathAttr()
        rule.allowed_access, rule.parent_fd = access & self._supported, os.open(path, os.O_PATH)
        try:
            landlock.add_rule(self._descriptor, rule)
        finally:
            os.close(rule.parent_fd)

    def enter(self, scratch: str) -> None:
        self._grant("/proc/self", AccessFs.READ_FILE | AccessFs.READ_DIR)
        self._grant(scratch, WORK)
        set_no_new_privs()
        landlock.restrict_self(self._descriptor, None)
        self.close()

    def close(self) -> None:
        os.close(self._descriptor)
