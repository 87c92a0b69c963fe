"""A person at the page, in a real browser."""

import re
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from guesstree.db import key_of
from playwright.sync_api import expect

SCREENS = {
    "320": {"viewport": {"width": 320, "height": 568}, "has_touch": True, "color_scheme": "dark"},
    "390": {"viewport": {"width": 390, "height": 750}, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}

# Words and numbers that are drawn on two lines, and the page itself if it is wider than the screen.
MISFITS = r"""() => {
  const { scrollWidth, clientWidth } = document.documentElement;
  const found = scrollWidth > clientWidth ? ["the page"] : [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = new Range();
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/\d[\d.,]*\d|\p{L}+/gu)) {
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      const boxes = [...range.getClientRects()].filter((box) => box.width);
      if (boxes.some((box) => box.top >= boxes[0].bottom - 2)) found.push(word[0]);
    }
  }
  return found;
}"""


class Visitor:
    """`faults` has the page's errors, and anything that it asks of another host."""

    def __init__(self, browser, screen, url):
        self.url = url
        self.visits = 0
        self.has_touch = "has_touch" in SCREENS[screen]
        self.context = browser.new_context(**SCREENS[screen], permissions=["clipboard-read", "clipboard-write"])
        self.page = self.context.new_page()
        self.keyboard = self.page.keyboard
        self.status = self.page.locator("#advice")
        self.word = self.page.get_by_label("Word played")
        self.turns = self.page.get_by_label("Turns so far").locator("li")
        self.chooser = self.page.get_by_label("Strategy")
        self.header = self.page.locator("header")
        self.focused = self.page.locator(":focus")
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("request", self._note_other_hosts)

    def _note_other_hosts(self, request):
        if not re.match(r"http://127\.0\.0\.1:|data:|file:", request.url):
            self.faults.append(request.url)

    def open(self, strategy, more=""):
        name = strategy if isinstance(strategy, str) else key_of(strategy)
        self.page.goto(f"{self.url}/?visit={self.visits}#strategy={name}&{more}")

    def starts_afresh(self):
        """The next `open` loads the page again, with nothing kept. A new context would take several times as long."""
        self.visits += 1
        self.page.unroute_all(behavior="ignoreErrors")
        if self.page.url.startswith("http"):
            self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.faults.clear()

    @contextmanager
    def stopped_clock(self):
        """The page's timers run only when the test runs them."""
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 60)
        try:
            yield self.page.clock
        finally:
            self.page.clock.resume()

    def holds_back(self, pattern):
        """The requests that match, which wait for their `continue_`."""
        held = []
        self.page.route(pattern, lambda route: held.append(route))
        return held

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def press(self, target):
        """With a finger on a phone, and with the mouse elsewhere. A text is the name of a button."""
        target = self.button(target) if isinstance(target, str) else target
        (target.tap if self.has_touch else target.click)()

    def sees(self, text):
        expect(self.status).to_contain_text(text)

    def plays(self, feedback, word=None):
        if word:
            self.word.fill(word)
        expect(self.word).not_to_have_value("")
        self.word.press("Enter")
        self.keyboard.type(feedback)
        self.keyboard.press("Enter")

    def copied_link(self):
        self.press("Copy link")
        expect(self.page.get_by_text("The link is copied")).to_be_visible()
        return self.page.evaluate("navigator.clipboard.readText()")

    def finds_that_it_fits(self):
        assert self.page.evaluate(MISFITS) == []

    def finds_it_accessible(self):
        self.finds_that_it_fits()
        results = Axe().run(self.page)
        assert not results.violations_count, results.generate_report()
