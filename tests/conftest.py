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


def needed(thing, complaint):
    """Without it the test is skipped, except in CI, where it must run."""
    if not thing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(complaint)
    return thing


@pytest.fixture(scope="session")
def browser():
    """Headless Chromium."""
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    path = os.environ.get("POOLKIT_BROWSER") or next(filter(None, found), None)
    needed(path, "no Chromium on PATH, and POOLKIT_BROWSER is not set")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield chromium
        chromium.close()


@pytest.fixture(params=[pytest.param(name, marks=pytest.mark.slow) for name in ("webkit", "firefox")])
def other_browser(request):
    from selenium import webdriver

    if request.param == "webkit":
        path = needed(shutil.which("WebKitWebDriver"), "no WebKitWebDriver on PATH")
        needed(os.environ.get("DISPLAY"), "WebKit needs a screen: use xvfb-run")
        driver = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(path))
    else:
        path = needed(shutil.which("geckodriver"), "no geckodriver on PATH")
        options = webdriver.FirefoxOptions()
        options.add_argument("-headless")
        driver = webdriver.Firefox(options, webdriver.FirefoxService(path))
    with driver:
        driver.set_window_size(1200, 1000)
        yield driver
