"""Measures Saffron on real applications. docs/benchmarks.md describes the methods.

python -m tests.field                        every stage
python -m tests.field first-try gitea -k G5  one stage, one application, some items
python -m tests.field report                 the table of all that was measured so far
python -m tests.field serve wagtail          a seeded application to work against
"""

import argparse
import importlib
import signal
import sys
from pathlib import Path

from tests.field.apps import ACCOUNTS, running
from tests.field.build import Build
from tests.field.releases import APPS, RELEASES, UNFAMILIAR, app_of
from tests.field.results import STAGES, Measurement, table
from tests.gallery.site import LIBRARIES, Gallery, built

SUBJECTS = [*APPS, *UNFAMILIAR, *RELEASES, "gallery", *LIBRARIES]


def part(text):
    index, count = map(int, text.split("/"))
    if not 1 <= index <= count:
        raise ValueError(text)
    return index, count


def parse():
    parser = argparse.ArgumentParser(
        "python -m tests.field", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("words", nargs="*", metavar="STAGE|APP", help=", ".join([*STAGES, *SUBJECTS]))
    parser.add_argument("-k", default="", metavar="REGEX", help="only the items whose group and name match")
    parser.add_argument("--saffron", type=Path, metavar="PATH", help="the `saffron` command of another build")
    parser.add_argument("--part", type=part, default=(1, 1), metavar="I/N", help="one of N parts of the items")
    parser.add_argument("--resume", action="store_true", help="skip the items that already have a result")
    parser.add_argument("--replays", type=int, default=20, metavar="N", help="for flaky and looks-steady")
    parser.add_argument("--lanes", type=int, default=7, metavar="N", help="flaky: how many replay at once")
    parser.add_argument("--busy", type=int, metavar="N", help="flaky: busy loops, instead of one for each core")
    parser.add_argument(
        "--delay", type=float, default=1.5, metavar="SECONDS", help="flaky: the most added to a request"
    )
    parser.add_argument("--held-out", action="store_true", help="drift: the third that is set aside, and only that")
    parser.add_argument("--defects", action="store_true", help="mutate: also the real defects, before and after")
    parser.add_argument("--weak", action="store_true", help="mutate: with no check but the success message")
    parser.add_argument("--sample", type=int, metavar="N", help="mutate: the same N scenarios of each application")
    parser.add_argument("--port", type=int, help="serve: the port, instead of a free one")
    options = parser.parse_intermixed_args()
    options.apps = [word for word in options.words if word in SUBJECTS]
    options.tasks = [word for word in options.words if word not in options.apps]
    if unknown := set(options.tasks) - {*STAGES, "serve", "report"}:
        parser.error(f"unknown stage or application: {', '.join(sorted(unknown))}")
    if "serve" in options.tasks and len(options.apps) != 1:
        parser.error("serve takes one application")
    return options


def serve(name, port):
    if name == "gallery" or name in LIBRARIES:
        with Gallery(built(), port or 0) as gallery:
            for library in LIBRARIES:
                gallery.show(f"/{library}", library, {})
            print(*(gallery.url + path for path in gallery.pages), "ready", sep="\n", flush=True)
            signal.pause()
    with running(name, port=port) as app:
        accounts = ", ".join(f"{account} / {account}-pass-123" for account in ACCOUNTS[app_of(name)])
        print(f"baseURL: {app.url}\nreset: {app.reset_command}\naccounts: {accounts}\nready", flush=True)
        signal.pause()


def main():
    options = parse()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    if "serve" in options.tasks:
        return serve(options.apps[0], options.port)
    build = Build(options.saffron and options.saffron.absolute())
    measurement = Measurement(build, options.k, options.part, options.resume, options.replays, options.held_out)
    measurement.sample, measurement.defects, measurement.weak = options.sample, options.defects, options.weak
    measurement.lanes, measurement.busy, measurement.delay = options.lanes, options.busy, options.delay
    stages = [task for task in options.tasks or STAGES if task != "report"]
    for stage in stages:
        importlib.import_module(f"tests.field.{stage.replace('-', '_')}").measure(measurement, options.apps)
    results = measurement.results
    if "report" in options.tasks:
        results = measurement.stored()
    elif options.resume or options.part != (1, 1):
        results = [result for result in measurement.stored() if result["stage"] in stages]
    if not results:
        return "Nothing was measured."
    print(f"\n{table([result for result in results if measurement.shows(result)])}")
    print(f"The projects, with their reports and screenshots, are in {build.folder}.")
    return None


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
