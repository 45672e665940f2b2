"""Recordings made on one release or component library, and run on another. Nothing is broken in either."""

import hashlib

from tests.field import drift_controls, drift_libraries, drift_releases
from tests.field.releases import APPS, app_of, applications, release_of, releases_of
from tests.gallery.site import LIBRARIES


def is_held_out(name):
    """By the name alone, so that a break is on the same side for every pair of releases or libraries."""
    return hashlib.sha256(name.encode()).digest()[0] % 3 == 0


def measure(measurement, names):
    """An application's bare name means its oldest release, as later ones mostly repeat its breaks."""

    def add(group, name, outcome, detail, family=None):
        if is_wanted(family or name):
            measurement.add("drift", group, name, outcome, detail, heldOut=measurement.held_out)

    def is_wanted(family):
        return is_held_out(family) == measurement.held_out

    for name in applications(names):
        old = releases_of(name)[0] if name in APPS else name
        if old != (latest := release_of(app_of(old))):
            drift_controls.measure(measurement, old, latest, add, is_wanted)
            drift_releases.measure(measurement, old, latest, add, is_wanted)
    if libraries := [library for library in LIBRARIES if not names or library in names or "gallery" in names]:
        drift_libraries.measure(measurement, libraries, add, is_wanted)
