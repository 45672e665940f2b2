"""Reads that a page sends as it loads and that always get a 5xx, such as a check for updates that is turned off.

At a first recording they go into the baseline, under a held note. From then on they are no server error.
"""

from collections.abc import Collection

from saffron.baseline.patterns import ANY
from saffron.browser import urls
from saffron.browser.network_log import Exchange, replaces_page
from saffron.replay.baseline.page_evidence import patterns_for
from saffron.replay.execution import Execution


def learn_failing_reads(execution: Execution, failed: Collection[Exchange]) -> None:
    for session in execution.sessions.values():
        for effects in session.side_effects:
            pages = [each for each in effects.exchanges if replaces_page(each)]
            loading = (each for each in effects.exchanges if pages and each.sent_at > pages[0].sent_at)
            for each in loading:
                if each in failed and (path := _path_of_failed_read(execution, each)):
                    execution.failing_reads.setdefault(path, each)


def always_fails(execution: Execution, exchange: Exchange) -> bool:
    path = _path_of_failed_read(execution, exchange)
    recorded = (each for baseline in execution.baselines if baseline for each in baseline.failed_files or ())
    return path is not None and path in (*execution.failing_reads, *recorded)


def _path_of_failed_read(execution: Execution, exchange: Exchange) -> str | None:
    """None also where a query or an id tells it from other reads, as its path would excuse those too."""
    request = exchange.request
    if (exchange.status or 0) < 500 or request.resource_type not in ("xhr", "fetch") or exchange.is_write:
        return None
    path = patterns_for(execution).path(urls.relative(request.url, execution.config.base_url))
    return None if ANY in path or "?" in request.url else path
