"""Reads Wellfound's search pages in Chromium. It poses as nothing else, and stops at a bot check."""

import re
import shutil
from collections.abc import Callable
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from job_assets.ingest.declaration import Layout
from job_assets.ingest.feeds.declaration import FeedError
from job_assets.ingest.feeds.reads import Read
from job_assets.ingest.reading.document import Document

if TYPE_CHECKING:
    from playwright.sync_api import Page

LOGIN_VARIABLES = ("WELLFOUND_EMAIL", "WELLFOUND_PASSWORD")
_BOT_CHECK = re.compile(r"captcha|cf-chl|challenge-platform|verify (that )?you are (a )?human", re.IGNORECASE)
_PASSWORD = "input[type=password]"


def browse(read: Read, layout: Layout, page_count: Callable[[Document], int]) -> None:
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError as error:
        raise FeedError("It needs Chromium and, in the checkout: pip install '.[browser]'") from error

    email, password = map(read.lake.home.environment, LOGIN_VARIABLES)
    read.secrets += filter(None, (email, password))
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        except Error as error:
            raise FeedError("Chromium did not start. Install it, or run: playwright install chromium") from error
        try:
            tab = browser.new_page()
            tab.set_default_timeout(read.settings.timeout_seconds * 1000)
            if email and password:
                _log_in(read, tab, email, password)
            number = last = 1
            while number <= min(last, read.settings.max_pages):
                path = read.new_file()
                path.write_text(_opened(read, tab, f"/{read.board}?page={number}"), encoding="utf-8")
                read.keep(layout, path)
                number, last = number + 1, page_count(Document(path))
        except Error as error:
            # Playwright's messages quote what was typed, so only the kind of failure is passed on.
            raise FeedError(f"The browser could not read the page ({type(error).__name__}).") from None
        finally:
            browser.close()


def _opened(read: Read, tab: "Page", path: str) -> str:
    with read.client.pacer.turn(urlsplit(read.base_url).hostname or ""):
        response = tab.goto(f"{read.base_url}{path}")
    status = response.status if response else 200
    with read.client.lock:
        read.client.traffic.requests += 1
        read.client.traffic.failed_requests += status >= 400
    _stop_at_bot_check(tab, status)
    if status >= 400:
        raise FeedError(f"The site answered {status}. Check the board's name.")
    return tab.content()


def _stop_at_bot_check(tab: "Page", status: int = 200) -> None:
    # The site's own pages name a captcha service among their scripts, so the word alone says nothing.
    is_own_page = tab.query_selector(f"script#__NEXT_DATA__, {_PASSWORD}")
    if status in (403, 429) or (not is_own_page and _BOT_CHECK.search(tab.content())):
        raise FeedError(
            "The site showed a bot check, which job-assets does not try to pass. "
            "Save the pages in your own browser, and give them to `job-assets load`."
        )


def _log_in(read: Read, tab: "Page", email: str, password: str) -> None:
    from playwright.sync_api import TimeoutError as BrowserTimeoutError

    _opened(read, tab, "/login")
    if urlsplit(tab.url)[:2] != urlsplit(read.base_url)[:2]:
        raise FeedError("The login page is on another site, so your password was not entered.")
    tab.fill("input[type=email]", email)
    tab.fill(_PASSWORD, password)
    tab.press(_PASSWORD, "Enter")
    try:
        tab.wait_for_selector(_PASSWORD, state="detached")
    except BrowserTimeoutError:
        raise FeedError(f"The login was not accepted. Check {' and '.join(LOGIN_VARIABLES)}.") from None
    _stop_at_bot_check(tab)
