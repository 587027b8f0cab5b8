"""What pyproject.toml cannot say: no environment marker tells musl from glibc, and `rules/` ships inside `solver`."""

import platform
import sys

from setuptools import find_packages, setup

DEPENDENCIES = [
    "aiohttp>=3.10",
    "click>=8.2",
    "networkx>=3.2",
    "platformdirs>=4",
    "psutil>=5.9",
    "puzpy>=0.7",
    "python-constraint2>=2.7.3",
    "pyyaml>=6.0.4",
    "rich>=13",
    "watchfiles>=1.0",
    "ziglang>=0.17,<0.18",  # the C++ compiler
]
# We use its model helper directly, which may change between releases. The marker lists the platforms that it has
# wheels for. Without it, constraint problems are searched by the other engines.
ORTOOLS = (
    "ortools>=9.15,<9.16; python_version < '3.15' and platform_python_implementation == 'CPython' and ("
    "sys_platform == 'darwin'"
    " or (sys_platform == 'linux' and (platform_machine == 'x86_64' or platform_machine == 'aarch64'))"
    " or (sys_platform == 'win32' and platform_machine == 'AMD64'))"
)
is_musl = sys.platform == "linux" and platform.libc_ver()[0] != "glibc"

setup(
    packages=[*find_packages(include=["solver*"]), "solver.rules", "solver.rules.judge", "solver.rules.starters"],
    install_requires=DEPENDENCIES if is_musl else [*DEPENDENCIES, ORTOOLS],
)
