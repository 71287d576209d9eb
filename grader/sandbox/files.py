"""Which files student code may touch, enforced by Landlock."""

import os
import site
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from py_landlock import AccessFs, Landlock

import helpers

READ = AccessFs.READ_FILE | AccessFs.EXECUTE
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


def restrict_files(rules: Iterable[tuple[Path, AccessFs]], scratch: str) -> None:
    # Not strict: what an older Landlock cannot restrict, the system call filter does.
    landlock = Landlock(strict=False)
    for path, access in rules:
        landlock.add_path_rule(path, access=access)
    landlock.allow_read("/proc/self").allow_read_write(scratch)
    landlock.add_path_rule(scratch, access=AccessFs.REFER)
    landlock.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    landlock.apply()
