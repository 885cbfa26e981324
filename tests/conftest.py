import os
import shutil

import pytest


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
