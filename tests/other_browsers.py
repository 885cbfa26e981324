"""A page in WebKit or Firefox, driven by Selenium. Playwright drives Chromium."""

from io import BytesIO

from PIL import Image, ImageChops
from selenium.common import ElementNotInteractableException
from selenium.webdriver.support.wait import WebDriverWait

TEXTS = """return [...arguments[0].querySelectorAll("svg text")]
    .filter((text) => !text.closest(".pk-early"))
    .map((text) => [text.textContent, text.getBoundingClientRect()])
    .map(([words, box]) => [words, [box.left, box.top, box.right, box.bottom].map((at) => at * devicePixelRatio)])"""
PAINT = """arguments[0].querySelectorAll("svg text").forEach((text) => text.style.visibility = arguments[1])"""


def one(root, selector):
    return WebDriverWait(root, 30).until(lambda _: root.find_element("css selector", selector))


def click(element):
    """WebKit refuses while the window is still being sized, or the page laid out."""

    def clicked(driver):
        driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()
        return True

    WebDriverWait(element.parent, 30, ignored_exceptions=[ElementNotInteractableException]).until(clicked)


def press(root, label):
    click(root.find_element("xpath", f".//button[.='{label}' or @aria-label='{label}']"))


def shows(root, words):
    WebDriverWait(root, 30).until(lambda _: words in root.get_property("textContent"), f"it never said {words!r}")


def undrawn_text(root, screenshot):
    """The pieces of text on the boards whose hiding changes no pixel. The page is saved as `screenshot`."""
    driver = root.parent
    driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", root)
    WebDriverWait(root, 30).until_not(lambda _: root.find_elements("css selector", ".pk-rolling, .pk-going"))
    # A screenshot may be a frame behind, or the board drawn again meanwhile. Text that is never drawn stays so.
    for _ in range(5):
        if not (undrawn := _unchanged_by_hiding(root, screenshot)):
            break
    return undrawn


def _unchanged_by_hiding(root, screenshot):
    driver = root.parent
    pictures = []
    for visibility in ("hidden", ""):
        driver.execute_script(PAINT, root, visibility)
        driver.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0], 200))")
        pictures.append(Image.open(BytesIO(driver.get_screenshot_as_png())).convert("RGB"))
    pictures[-1].save(screenshot)
    ink = ImageChops.difference(*pictures)
    texts = driver.execute_script(TEXTS, root)
    assert len(texts) > 18, "a board has at least its row and column labels"
    return [words for words, box in texts if not ink.crop(box).getbbox()]
