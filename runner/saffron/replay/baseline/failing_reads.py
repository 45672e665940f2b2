"""Reads that a page sends as it loads and that always get a 5xx, such as a check for updates that is turned off.

At a first recording they go into the baseline, under a held note. From then on they are no server error.
"""

from collections.abc import Collection

from saffron.baseline.patterns import is_same_path
from saffron.browser import urls
from saffron.browser.network_log import Exchange, replaces_page
from saffron.replay.baseline.page_evidence import patterns_for
from saffron.replay.execution import Execution


def learn_failing_reads(execution: Execution, failed: Collection[Exchange]) -> None:
    for session in execution.sessions.values():
        for effects in session.side_effects:
            pages = [each for each in effects.exchanges if replaces_page(each)]
            loading = (each for each in effects.exchanges if pages and each.sent_at > pages[0].sent_at)
            for each in (one for one in loading if one in failed and _is_failed_read(one)):
                execution.failing_reads.setdefault(_path(execution, each), each)


def always_fails(execution: Execution, exchange: Exchange) -> bool:
    if not _is_failed_read(exchange):
        return False
    recorded = (path for baseline in execution.baselines if baseline for path in baseline.failed_files or ())
    return any(is_same_path(path, _path(execution, exchange)) for path in (*execution.failing_reads, *recorded))


def _is_failed_read(exchange: Exchange) -> bool:
    return (
        (exchange.status or 0) >= 500 and exchange.request.resource_type in ("xhr", "fetch") and not exchange.is_write
    )


def _path(execution: Execution, exchange: Exchange) -> str:
    return patterns_for(execution).path(urls.relative(exchange.request.url, execution.config.base_url))
