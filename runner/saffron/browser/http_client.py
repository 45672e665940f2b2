"""HTTP requests outside a page. Saffron follows their redirects itself, so that no header goes to a stranger."""

from collections.abc import Collection, Mapping
from functools import partialmethod
from typing import Any
from urllib.parse import urljoin

from playwright.async_api import APIRequestContext, APIResponse, Request
from playwright.async_api import Error as PlaywrightError

from saffron.browser import urls
from saffron.browser.extra_headers import merge_headers

_MOST_REDIRECTS = 20
_REDIRECTS = (301, 302, 303, 307, 308)
_BODY_OPTIONS = ("data", "form", "multipart")
_PORTABLE_HEADERS = ("accept", "accept-language", "content-type", "user-agent")


class HttpClient:
    """A Playwright `APIRequestContext` that adds the config's `headers` for the app's `origins`."""

    def __init__(self, context: APIRequestContext, origins: Collection[str], headers: Mapping[str, str]) -> None:
        self._context = context
        self._app_origins = origins
        self._app_headers = headers

    async def fetch(self, url_or_request: str | Request, **options: Any) -> APIResponse:
        """The given `headers` go on with a redirect only to the same origin."""
        if isinstance(url_or_request, Request):
            request = url_or_request
            repeated = {"method": request.method, "headers": request.headers, "data": request.post_data_buffer}
            return await self.fetch(request.url, **repeated | options)
        url, headers = url_or_request, options.pop("headers", None) or {}
        most, must_succeed = options.pop("max_redirects", _MOST_REDIRECTS), options.pop("fail_on_status_code", False)
        for _ in range(most + 1):
            sent = merge_headers(self._app_headers if urls.origin(url) in self._app_origins else {}, headers)
            response = await APIRequestContext.fetch(self._context, url, headers=sent, max_redirects=0, **options)
            if not most or response.status not in _REDIRECTS or "location" not in response.headers:
                if must_succeed and response.status >= 400:
                    raise PlaywrightError(f"{response.status} {response.status_text}")
                return response
            left, url = url, _redirected(response)
            options.pop("params", None)
            if urls.origin(url) not in urls.with_https([urls.origin(left)]):
                headers = {name: value for name, value in headers.items() if name.lower() in _PORTABLE_HEADERS}
            if _becomes_get(response.status, options.get("method", "GET").upper()):
                options = {name: value for name, value in options.items() if name not in (*_BODY_OPTIONS, "method")}
                headers = {name: value for name, value in headers.items() if not name.lower().startswith("content-")}
        raise PlaywrightError(f"more than {most} redirects")

    async def _send(self, method: str, url: str, **options: Any) -> APIResponse:
        return await self.fetch(url, method=method, **options)

    get = partialmethod(_send, "GET")
    head = partialmethod(_send, "HEAD")
    post = partialmethod(_send, "POST")
    put = partialmethod(_send, "PUT")
    patch = partialmethod(_send, "PATCH")
    delete = partialmethod(_send, "DELETE")

    def patch_context(self) -> None:
        """Makes the wrapped context send through this client. It is what a Python step finds as `page.request`."""
        for name in ("fetch", "get", "head", "post", "put", "patch", "delete"):
            setattr(self._context, name, getattr(self, name))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)


def _redirected(response: APIResponse) -> str:
    # Node reads a header as Latin-1, and Playwright reads a backslash as a slash: all must mean the same host.
    location = response.headers["location"].encode("latin-1", "replace").decode(errors="replace")
    try:
        return urljoin(response.url, location.replace("\\", "/"))
    except ValueError:
        raise PlaywrightError(f"it redirects to {location}, which is no address") from None


def _becomes_get(status: int, method: str) -> bool:
    return (status in (301, 302) and method == "POST") or (status == 303 and method != "HEAD")
