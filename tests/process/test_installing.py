"""Installed outside the checkout, it finds its own grammar and data. Dependencies are borrowed, to stay offline."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

CHECKOUT = Path(__file__).parents[2]
PACKAGED = ("bot", "grammar", "seeds", "pyproject.toml", "README.md", "LICENSE", ".gitignore")
PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")
OFFLINE = ("--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir")
ROLLS = "/roll DEX+Athletics(Climbing) dc4\n/soterion 3d8 tn21 rank15\n"


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True, timeout=120)


def wheel(source):
    run(*PIP, "wheel", *OFFLINE, ".", cwd=source)
    return next(source.glob("*.whl"))


def git_url(source):
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for arguments in (("init", "--quiet"), ("add", "."), (*author, "commit", "--quiet", "--message", "Copy")):
        run("git", *arguments, cwd=source)
    return f"git+{source.as_uri()}"


def install(way, folder):
    source, target = folder / "source", folder / "installed"
    source.mkdir(parents=True)
    for name in PACKAGED:
        if (CHECKOUT / name).is_dir():
            shutil.copytree(CHECKOUT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(CHECKOUT / name, source / name)
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", target, way(source), cwd=folder)
    shutil.rmtree(source)
    assert (target / "bin" / "eightup").exists()
    return target


def contents(installed):
    """Less pip's own records, which say where the package came from."""
    files = (each for each in installed.rglob("*") if each.is_file())
    return {
        each.relative_to(installed): each.read_bytes()
        for each in files
        if each.name not in ("RECORD", "direct_url.json")
    }


async def test_a_wheel_and_git_install_the_same_files_which_play_both_example_rolls(launcher, tmp_path):
    installed = install(wheel, tmp_path / "wheel")
    assert contents(install(git_url, tmp_path / "git")) == contents(installed)
    play = (
        f"import sys; sys.path.insert(0, {str(installed)!r}); import bot.__main__ as program; "
        "print(program.__file__, flush=True); program.main()"
    )
    async with launcher.start(sys.executable, "-c", play, "play", "--json") as table:
        assert (await table.read_line()).startswith(str(installed))
        _, output = await table.finish(ROLLS)
    check, skill = (json.loads(line)["result"] for line in output.splitlines())
    assert (check["pool"], check["dc"], skill["target"]) == (8, 4, 6)


@pytest.mark.parametrize("minor", range(9, 17))
def test_make_takes_only_the_pythons_that_the_package_and_the_readmes_name(minor):
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    supported = SpecifierSet(project["requires-python"])
    check = re.search(r"-c 'import sys; (.+)'", (CHECKOUT / "Makefile").read_text(encoding="utf-8"))[1]
    as_that_python = f"import sys; sys.version_info = (3, {minor}, 0); {check}"
    checked = subprocess.run(
        [sys.executable, "-c", as_that_python], capture_output=True, text=True, check=False
    )
    assert (checked.returncode == 0) == (f"3.{minor}" in supported)
    assert checked.returncode == 0 or "Eightup needs Python" in checked.stderr
    for readme in CHECKOUT.glob("README*.md"):
        oldest, newest = re.search(
            r"Python 3\.(\d+) \w+ 3\.(\d+)", readme.read_text(encoding="utf-8")
        ).groups()
        assert (int(oldest) <= minor <= int(newest)) == (f"3.{minor}" in supported)
