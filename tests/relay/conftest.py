"""Runs `async def` tests, each on a thread of its own: Playwright keeps a loop on the main one."""

import asyncio
import inspect
from concurrent.futures import ThreadPoolExecutor

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, test(**arguments)).result()
    return True
