"""The baseline: what a step did when it was recorded, and whether it still does. `facts.py` has the table.

This package works on plain values. `replay/baseline/` gathers them from the browser.
"""
