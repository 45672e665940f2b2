"""Fixtures, on top of those of pytest-playwright."""

import shutil

import pytest
from playwright.sync_api import expect

import settings
from sign_ins import SIGN_INS
from support.app import running, shell
from support.environment import suite_file
from support.headers import credentials, intercept_requests, send_api_headers, send_headers
from support.network import watch, watcher_of
from support.values import forget_values

HTTP_OPTIONS = ("ignore_https_errors", "client_certificates")

expect.set_options(timeout=settings.TIMEOUT)


@pytest.fixture(scope="session")
def base_url(base_url):
    return base_url or settings.BASE_URL or None


@pytest.fixture(scope="session", autouse=True)
def running_app(playwright, base_url):
    settings.BASE_URL = base_url or ""
    playwright.selectors.register("saffron", path=suite_file("support/finder.js"), content_script=True)
    playwright.selectors.set_test_id_attribute(settings.TEST_ID_ATTRIBUTE)
    with running(playwright):
        yield


@pytest.fixture(autouse=True)
def each_test():
    forget_values()
    for command in settings.COMMANDS["reset"]:
        shell(command)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    if not settings.BROWSER_PATH:
        return browser_type_launch_args
    program = shutil.which(settings.BROWSER_PATH) or suite_file(settings.BROWSER_PATH)
    return {**browser_type_launch_args, "executable_path": program}


@pytest.fixture(scope="session")
def browser(browser):
    intercept_requests(browser)
    return browser


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    own = {"timezone_id": settings.TIMEZONE, "http_credentials": credentials(), **settings.CONTEXT}
    return {**browser_context_args, **own}


@pytest.fixture
def watched_context(new_context):
    """Makes browser contexts. The test fails at its end for what went wrong between its calls."""
    contexts = []

    def make(state=None):
        contexts.append(context := new_context(storage_state=state))
        context.set_default_timeout(settings.TIMEOUT)
        context.set_default_navigation_timeout(max(30_000, settings.TIMEOUT))
        watch(context)
        send_headers(context)
        return context

    yield make
    problems = [problem for context in contexts for problem in watcher_of(context).problems()]
    assert not problems, "\n".join(problems)


@pytest.fixture
def context(watched_context):
    return watched_context()


@pytest.fixture(scope="session")
def signed_in():
    """The storage state of each session that has signed in."""
    return {}


@pytest.fixture
def session(watched_context, signed_in):
    """`session("admin")` is a page in that person's own browser context."""
    pages = {}

    def state_of(name):
        if name not in SIGN_INS:
            return suite_file(settings.SESSIONS[name]) if name in settings.SESSIONS else None
        if name not in signed_in or settings.COMMANDS["reset"]:
            context = watched_context()
            SIGN_INS[name](context.new_page())
            signed_in[name] = context.storage_state(indexed_db=True)
            context.close()
        return signed_in[name]

    def page_of(name):
        if name not in pages:
            pages[name] = watched_context(state_of(name)).new_page()
        return pages[name]

    yield page_of
    # A test that has lost or changed a cookie may have signed out.
    for name in pages.keys() & signed_in.keys():
        now = {(cookie["name"], cookie["value"]) for cookie in pages[name].context.cookies()}
        if any((cookie["name"], cookie["value"]) not in now for cookie in signed_in[name]["cookies"]):
            del signed_in[name]


@pytest.fixture
def api(playwright, base_url):
    """Sends requests without a browser."""
    options = {name: value for name, value in settings.CONTEXT.items() if name in HTTP_OPTIONS}
    client = playwright.request.new_context(base_url=base_url, http_credentials=credentials(), **options)
    send_api_headers(client)
    yield client
    client.dispose()


@pytest.fixture
def after_test(request):
    """`after_test(command)` runs a shell command when the test has ended, however it ended."""
    return lambda command: request.addfinalizer(lambda: shell(command))
