"""Wait for an element to come on to the screen, or to leave it."""

from time import monotonic

IS_ON_SCREEN = """element => {
  const { top, right, bottom, left } = element.getBoundingClientRect();
  return bottom > 0 && right > 0 && top < innerHeight && left < innerWidth;
}"""


# Playwright's to_be_in_viewport first waits, with no timeout, for a browser callback.
def expect_on_screen(locator, wanted=True, timeout=5000):
    deadline = monotonic() + timeout / 1000
    while locator.evaluate(IS_ON_SCREEN, timeout=timeout) != wanted:
        assert monotonic() < deadline, f"{locator} on screen: expected {wanted}."
        locator.page.wait_for_timeout(50)
