"""Starts Firefox and WebKitGTK through Selenium, installing them first if they are missing."""

import contextlib
import os
import shutil
import subprocess
import tempfile

import pytest
from selenium import webdriver

from fairboard.site.checkout import ROOT
from tests.system_packages import install_packages

_OWN_GECKODRIVER = ROOT / ".cache/geckodriver"


def _program(*names, packages):
    def find():
        return next(filter(None, map(shutil.which, names)), None)

    if not find():
        install_packages(packages)
    return find() or pytest.fail(f"These tests need {names[0]}. Install it, and put it on PATH.")


def _geckodriver():
    """Debian has no package for it. None leaves it to Selenium's own download."""
    path = os.pathsep.join([os.environ["PATH"], str(_OWN_GECKODRIVER / "bin")])
    conda = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
    if conda and not shutil.which("geckodriver", path=path):
        command = [conda, "create", "-y", "-p", _OWN_GECKODRIVER, "-c", "conda-forge"]
        subprocess.run([*command, "geckodriver"], check=False)
    return shutil.which("geckodriver", path=path)


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox", packages="firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(_geckodriver())) as driver:
        yield driver


@contextlib.contextmanager
def webkit():
    program = _program("WebKitWebDriver", packages="webkit2gtk-driver")
    with _virtual_screen() as display, tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"DISPLAY": display, "HOME": home}
        service = webdriver.WebKitGTKService(program, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


@contextlib.contextmanager
def _virtual_screen():
    """WebKitGTK has no headless mode."""
    command = [_program("Xvfb", packages="xvfb"), "-displayfd", "1", "-screen", "0", "1440x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()
