"""The chat page in real Chromium, driven as a visitor would. Nothing may leave the app."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


class Chat:
    def __init__(self, browser, url, **options):
        self.url, self.faults = url, []
        self.context = browser.new_context(**({"viewport": {"width": 1200, "height": 900}} | options))
        self.context.route(lambda address: not address.startswith(url), self._refuse)
        self.page = self.context.new_page()
        self.page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.box = self.page.locator("#question textarea")
        self.answers = self.page.locator("#chat .answer")
        self.questions = self.page.locator("#chat .user .md")
        self.page.goto(url)
        expect(self.page.locator("button.example").first).to_be_visible()

    def _refuse(self, route):
        self.faults.append(f"a request to {route.request.url}")
        route.abort()

    def send(self, question):
        self.box.fill(question)
        self.box.press("Enter")

    def settled(self, answers):
        """Wait until the chat has that many answers, and is ready for another question."""
        expect(self.answers).to_have_count(answers)
        expect(self.page.locator("#question .submit-button")).to_be_visible()
        return self.answers.last

    def ask(self, question):
        count = self.answers.count()
        self.send(question)
        return self.settled(count + 1)

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).last.click()
