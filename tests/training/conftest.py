"""The natively built kernel."""

import pytest

from kernel.build import build_native
from training.selfplay import SelfPlay


@pytest.fixture(scope="session")
def selfplay(tmp_path_factory):
    return SelfPlay(build_native(tmp_path_factory.mktemp("native")))
