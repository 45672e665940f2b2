"""What developers call requests, scripts and exceptions that no scenario is about.

The patterns for requests are searched in one part of a path, written as lower-case words.
"""

import re

READ = re.compile(
    r"^(get|fetch|find|load|list) |^(search|query|validate)\b"
    r"|\b(search|query|lookup|suggest(ions)?|autocomplete|validate|preview|filter)$"
)
"""A POST that only reads."""
INCIDENTAL = re.compile(
    r"\b(telemetry|web vitals|sentry|matomo|piwik|page ?views?|csp|heartbeat|keep ?alive|csrf|socket io|sockjs)\b"
)
MEASUREMENT = re.compile(r"\b(analytics|beacons?|metrics|rum|vitals|impressions?|ping)\b")
"""Telemetry where the rest of the path is `GENERIC`: a patient has vitals too, and an analytics app has reports."""
GENERIC = re.compile(
    r"^(v?|api|rest|internal|cdn cgi|client|browser|web|ui|usage|session|auth"
    r"|events?|logs?|collect|track|batch|ingest|send|page|views?|clicks?|hits?|errors?|perf(ormance)?|timings?)$"
)
MAYBE_INCIDENTAL = re.compile(r"^(events?|logs?|stats|collect)$|\b(track(ing)?|refresh|token|presence|poll)$")
"""Unless it carries one of the scenario's values: a calendar has events too."""
SOCKET_UPKEEP = re.compile(
    r"\b(p[io]ng|heartbeat|keep ?alive|ack|hello|init|auth(enticate)?|(dis)?connect(ion)?|(un)?(subscribe|watch)|join"
    r"|leave|presence|typing|cursor|awareness|focus|blur|activity|resize|sync|get|fetch|load|query)\b"
    r"|^(start|stop|complete)$"
)
"""The name of a message over a WebSocket that changes no data."""
RENEWED_FIELD = re.compile(
    r"\b(token|nonce|csrf\w*|etag|rev|revision|version|timestamp|attempts?|try|tries|retry|retries|cb|rand|random|rnd"
    r"|(no)?cache|(cache)?bust(er)?|(request|trace|mutation) id)\b"
)
"""One that may differ in the second try of a request."""
THIRD_PARTY = re.compile(
    r"analytics|telemetry|track(?:er|ing)?\b|third.?party|chat.?widget|advert|consent|intercom|hotjar|mixpanel|sentry"
    r"|matomo|plausible|posthog|datalayer|\b(?:ga|gtag|gtm|fbq|_paq|ads?|pixel)\b",
    re.IGNORECASE,
)
"""A script, or a global that a script defines."""
HARMLESS_EXCEPTION = re.compile(
    r"ResizeObserver loop|Script error|AbortError|^(?!TypeError|ReferenceError).*(Cancel+ed|aborted)"
    r"|Transition was skipped"
    r"|Failed to fetch$|NetworkError when|Load failed$|Network Error$"
)
"""The browser's own remarks, and requests that were cut off. A write that is lost is judged by its answer."""
