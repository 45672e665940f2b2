"""Every wait for the page and the network, by the moment at which it happens.

| When | Module | Waits until |
|---|---|---|
| Before an action | `after_action` | What the action before it set off has ended |
| During an action | `page_loads` | The page that it asked for has arrived |
| Before a check that an unfinished page could pass | `page_idle` | The page is at rest |
| During a check | `retry` | It holds, and the page is not about to take it back |
| Wherever an action needs it | `settle` | The page has loaded and drawn all that it asked for |
| After the last step | `scenario_end` | The app has answered its writes |

They read `browser/side_effects.py`, which only keeps a log.
"""
