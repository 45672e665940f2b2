import contextlib
from collections import Counter
from pathlib import Path

import click

from saffron.cli.output import open_project, say
from saffron.describe.counts import counted
from saffron.errors import SaffronError
from saffron.project.project import Project
from saffron.report.bundle import REPORT, Bundle, open_bundle
from saffron.report.importing import import_artifacts, import_page, import_proposals
from saffron.report.saved import in_bundle
from saffron.review.lines import Style

_STYLES: dict[str, Style] = {"imported": "good", "already here": "faint", "refused": "error"}


@click.command("import")
@click.argument("bundles", nargs=-1, required=True, metavar="BUNDLES...", type=click.Path(path_type=Path))
@click.option(
    "--replace", "--overwrite", is_flag=True, help="Take a bundle's proposal over one pending here. A copy is kept."
)
def command(bundles: tuple[Path, ...], replace: bool) -> None:
    """Bring a bundle's proposals into this checkout.

    BUNDLES are files that `saffron export` wrote, or folders of them. Each proposal is checked against this checkout,
    and is held from `accept --all`. Exit 1 if one is refused.
    """
    project = open_project()
    paths = [file for path in bundles for file in (path.is_dir() and _zips_in(path)) or [path]]
    counts: Counter[str] = Counter()
    with contextlib.ExitStack() as stack:
        # All are opened first, so that a bad one leaves nothing half done.
        for bundle in [stack.enter_context(open_bundle(path)) for path in dict.fromkeys(paths)]:
            say("heading", str(bundle.path))
            for each in import_proposals(project, bundle, replace=replace):
                counts[each.status] += 1
                say(_STYLES[each.status], f"{each.name}  ({each.file})", f"  {each.status}: ")
                say("plain", each.remark, "    ") if each.remark else ()
            _evidence(project, bundle)
    rest = "".join(f", {counts[status]} {status}" for status in ("already here", "refused") if counts[status])
    click.echo(f"\n{counted(counts['imported'], 'proposal')} imported{rest}.")
    if counts["imported"]:
        click.echo("Imported proposals are held from `accept --all`. Read and accept them with `saffron review`.")
    if counts["refused"]:
        raise SystemExit(1)


def _zips_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*.zip") if not path.name.startswith("trace"))


def _evidence(project: Project, bundle: Bundle) -> None:
    if bundle.others:
        some = ", ".join(name[:200] for name in bundle.others[:3]) + (", …" if len(bundle.others) > 3 else "")
        say("warning", f"{counted(len(bundle.others), 'file')} that no bundle should hold: {some}", "  ignored: ")
    try:
        if count := import_artifacts(project, bundle):
            click.echo(f"  screenshots and traces: {count}, in .saffron/artifacts/<feature>/<scenario>/imported/")
        if REPORT in bundle:
            say("plain", project.relative(import_page(project, in_bundle(bundle))), "  report: ")
    except (SaffronError, OSError) as error:
        say("warning", str(error), "  warning: ", err=True)
