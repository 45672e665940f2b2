"""Recordings made on one release or component library, and run on another. Nothing is broken in either."""

import hashlib

from tests.field import drift_libraries, drift_releases
from tests.field.releases import APPS, app_of, applications, releases_of
from tests.gallery.site import LIBRARIES


def measure(measurement, names):
    def add(group, name, outcome, detail):
        """A break is set aside by its name alone, so it is on the same side for every pair of releases."""
        held_out = hashlib.sha256(name.encode()).digest()[0] % 3 == 0
        measurement.add("drift", group, name, outcome, detail, heldOut=held_out)

    for name in applications(names):
        *older, latest = releases_of(app_of(name))
        for release in older:
            if name in APPS or name == release:
                drift_releases.measure(measurement, release, latest, add)
    libraries = [library for library in LIBRARIES if not names or library in names or "gallery" in names]
    for library in libraries:
        drift_libraries.measure(measurement, library, add)
