"""Kernels and their cache, on a small package that each test writes."""

import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import numpy as np
import pytest

import graphwsd
from graphwsd.base.fingerprints import fingerprint
from graphwsd.base.kernels import BLOCK, Kernel, as_array, copy, interpreted, kernel, lowest_bit, matches, prefetch

PACKAGE = {
    "constants": "import numpy as np\nSCALE = 2\nTABLE = np.array([0, 10])\nUNUSED = 7\n",
    "values": "from typing import NamedTuple\nclass Pair(NamedTuple):\n    left: int\n    right: int\n",
    "helpers": """
from graphwsd.base.kernels import inlined, kernel
from toy import constants
from toy.constants import TABLE

@inlined
def scaled(number):
    return number * constants.SCALE + TABLE[1]

@kernel
def shifted(number, by=100):
    return scaled(number) + by
""",
    "main": """
from graphwsd.base.kernels import kernel
from toy.helpers import shifted
from toy.values import Pair

@kernel
def total(pair: Pair):
    return shifted(pair.left)
""",
}
RUN = """
from toy.main import Pair, total
print(total(Pair(left=1, right=5)), "cached" if total.compiled.stats.cache_hits else "compiled")
"""
EDITS = {
    "constant": ("constants", "SCALE = 2", "SCALE = 3", 113),
    "array": ("constants", "[0, 10]", "[0, 20]", 122),
    "inlined code": ("helpers", "number * ", "number + ", 113),
    "default of a kernel": ("helpers", "by=100", "by=200", 212),
    "order of fields": ("values", "left: int\n    right", "right: int\n    left", 112),
}


class Toy:
    def __init__(self, folder):
        self.folder = folder
        (folder / "toy").mkdir()
        for name, source in PACKAGE.items():
            (folder / "toy" / f"{name}.py").write_text(source)

    def edit(self, module, old, new):
        file = self.folder / "toy" / f"{module}.py"
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new))

    def run(self, code=RUN):
        settings = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
        settings |= {"HOME": str(self.folder / "user"), "XDG_CACHE_HOME": str(self.folder / "user" / "cache")}
        done = subprocess.run([sys.executable, "-B", "-c", code], cwd=self.folder, env=settings, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode().strip()


@pytest.fixture
def toy(tmp_path):
    return Toy(tmp_path)


@pytest.mark.parametrize("edit", EDITS)
def test_a_kernel_follows_a_change_in_another_module(toy, edit):
    *change, result = EDITS[edit]
    assert toy.run() == "112 compiled"
    toy.edit(*change)
    assert toy.run() == f"{result} compiled"


def test_an_unrelated_change_compiles_nothing(toy):
    assert toy.run() == "112 compiled"
    toy.edit("constants", "UNUSED = 7", "UNUSED = 8")
    toy.edit("helpers", "@inlined", "# A comment.\n@inlined")
    assert toy.run() == "112 cached"


def test_an_upgrade_during_a_run_leaves_no_old_code_for_the_next(toy):
    upgrade = f"import toy.main; open('toy/constants.py', 'w').write({PACKAGE['constants'].replace('2', '3')!r})"
    assert toy.run(upgrade + RUN) == "112 compiled"
    assert toy.run() == "113 compiled"


@pytest.mark.skipif(sys.platform == "win32", reason="the user's cache does not follow HOME there")
def test_kernels_run_where_the_package_or_the_user_has_no_cache(toy):
    (toy.folder / "toy" / "__pycache__").touch()  # a file in a folder's place stops root too, unlike a permission
    (toy.folder / "user").touch()
    assert toy.run() == "112 compiled"
    (toy.folder / "user").unlink()
    assert [toy.run(), toy.run()] == ["112 compiled", "112 cached"]


def test_the_users_own_functions_keep_numbas_defaults(toy):
    before = (
        "import numba, numpy, os\nsettings = lambda: (dict(vars(numba.config)), dict(os.environ))\nold = settings()"
    )
    after = "print(old == settings(), numba.njit(lambda size: numpy.ones(size).sum())(3))"
    assert toy.run(before + RUN + after) == "112 compiled\nTrue 3.0"


def fingerprints():
    names = [module.name for module in walk_packages(graphwsd.__path__, "graphwsd.")]
    modules = [import_module(name) for name in names if name.split(".")[1] in ("text", "formats", "tagging")]
    kernels = [value for module in modules for value in vars(module).values() if isinstance(value, Kernel)]
    return sorted({fingerprint(value) for value in kernels})


def test_the_real_kernels_have_the_same_fingerprints_in_another_process():
    code = f"import runpy; print(*runpy.run_path({__file__!r})['fingerprints']())"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert len(printed.split()) > 10
    assert printed.split() == fingerprints()


@kernel
def copy_from_first(data, byte, target):
    prefetch(data, 1 << 40)
    start = lowest_bit(matches(data, 1, byte)) + 1
    copy(target, 2, data, start, len(data) - start)
    return start


def test_the_instructions_agree_with_python():
    for data in np.random.default_rng(0).integers(0, 20, (30, BLOCK + 1), np.uint8):
        text, byte = data.tobytes(), data[-1]
        start = text.index(byte, 1)
        for in_python in (False, True):
            target = np.zeros(BLOCK + 2, np.uint8)
            with interpreted(in_python):
                assert copy_from_first(as_array(text), byte, target) == start
            assert target.tobytes() == (b"\0\0" + text[start:]).ljust(BLOCK + 2, b"\0")


def test_the_command_tags_without_scipy_and_leaves_it_usable(tmp_path):
    script = """
import sys
from graphwsd.cli import main
try:
    main(["disambiguate", *sys.argv[1:]])
finally:
    assert "numba" in sys.modules and "scipy.linalg" not in sys.modules
    import scipy.linalg.cython_blas
"""
    (text := tmp_path / "text.txt").write_text("Bandet spelade rock. " * 200)
    model = Path(__file__).parents[1] / "compatibility" / "2" / "model"
    subprocess.run([sys.executable, "-c", script, model, text], check=True, capture_output=True)
