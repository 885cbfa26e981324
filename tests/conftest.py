import os
import re
import shutil

import pytest

# The puzzles that take longest, and those made from seed 7, which repeat the kinds of seed 1.
LONG_PUZZLES = re.compile(r"snooker-(\d+-)?hard|bumper-pool-hard|\w+-007-\w+")


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    """A sweep over puzzles is slow on the long ones."""
    for item in items:
        values = item.callspec.params.values() if hasattr(item, "callspec") else ()
        if any(isinstance(value, str) and LONG_PUZZLES.fullmatch(value) for value in values):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def browser():
    """Headless Chromium. Without one the test is skipped, except in CI, where it must run."""
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    path = os.environ.get("POOLKIT_BROWSER") or next(filter(None, found), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH, and POOLKIT_BROWSER is not set")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield chromium
        chromium.close()
