"""JUnit XML: a suite for each feature file, and a case for each scenario or Examples row."""

import re
from collections import defaultdict
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from saffron.language.slugs import slug
from saffron.printable import printable
from saffron.report.artifacts import is_artifact
from saffron.report.environment import folder_in_checkout
from saffron.report.result_text import explanation, headline, run_errors
from saffron.report.rows import with_values
from saffron_schema.report import Report, ScenarioResult

_NOT_XML = re.compile("[\ufffe\uffff]")  # `printable` removes the rest


def junit_xml(report: Report, project_root: Path) -> bytes:
    folder, taken = folder_in_checkout(project_root), set[tuple[str, str]]()
    root = Element("testsuites", name="saffron")
    by_feature = defaultdict(list)
    for result in report.scenarios:
        by_feature[result.feature].append(with_values(result))
    for feature, results in by_feature.items():
        suite = _add(root, "testsuite", name=feature, timestamp=report.started_at[:19])
        for result in results:
            _case(suite, result, _names(result, taken), folder, report.strict)
        _count(suite, sum(result.duration_ms for result in results))
    if errors := run_errors(report):
        # Or a run whose app never started would show as one with no failures.
        suite = _add(root, "testsuite", name="saffron run", timestamp=report.started_at[:19])
        case = _add(suite, "testcase", name="The run itself", classname="saffron run", time="0.000")
        _add(case, "error", "\n".join(errors), message=errors[0].partition("\n")[0], type="run")
        _count(suite, 0)
    _count(root, report.duration_ms)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'.encode()


def _names(result: ScenarioResult, taken: set[tuple[str, str]]) -> tuple[str, str]:
    """The class and the case. GitLab drops a case whose two names another has, and Jenkins splits a class at dots."""
    group = ".".join(part.replace(".", "_") for part in result.feature.removesuffix(".feature").split("/"))
    # Numbered as its recording is, so that a namesake keeps its name when it runs alone or in another shard.
    namesake = re.fullmatch(rf"{re.escape(slug(result.name))}-(\d+)", PurePosixPath(result.cache_file).stem)
    number = int(namesake[1]) if namesake else 1
    while (names := (group, _clean(result.scenario) + f" ({number})" * (number > 1))) in taken:
        number += 1
    taken.add(names)
    return names


def _case(suite: Element, result: ScenarioResult, names: tuple[str, str], folder: Path, strict: bool) -> None:
    where = {"classname": names[0], "file": (folder / result.feature).as_posix(), "line": str(result.line)}
    case = _add(suite, "testcase", name=names[1], time=_seconds(result.duration_ms), **where)
    lines = [f"{column}: {value}" for column, value in result.row.items()]
    lines += [f"{step.status:<7} {step.keyword} {step.text}" for step in result.steps]
    if result.fails_run(strict=strict):
        kind = "flaky" if result.status == "green" else result.status
        _add(case, "failure", explanation(result), message=headline(result), type=kind)
    elif result.status == "skipped":
        _add(case, "skipped", message="Its tags match `skip`.")
    elif result.status == "red":  # as a failure, it would fail the job in Jenkins
        _add(case, "skipped", explanation(result), message=f"Failed in quarantine: {headline(result)}")
    elif result.flaky:
        for attempt in result.failed_attempts:  # Surefire's element, which Jenkins reads
            _add(case, "flakyFailure", attempt.error, message=attempt.error.partition("\n")[0], type="red")
        lines.append(f"flaky: {explanation(result)}")
    elif result.status == "yellow":
        lines.append(f"yellow: {explanation(result)}")
    output = _add(case, "system-out", "\n".join(lines))
    if result.screenshot and is_artifact(result.screenshot):
        output.text = f"{output.text}\n[[ATTACHMENT|{_clean((folder / result.screenshot).as_posix())}]]"


def _count(element: Element, milliseconds: int) -> None:
    for name, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        element.set(name, str(sum(1 for _ in element.iter(tag))))
    element.set("time", _seconds(milliseconds))


def _add(parent: Element, tag: str, text: str = "", /, **attributes: str) -> Element:
    element = ElementTree.SubElement(parent, tag, {name: _clean(value) for name, value in attributes.items()})
    element.text = _clean(text)
    return element


def _clean(text: str) -> str:
    # GitLab and Jenkins attach the file that such a mark names, so no other text may look like one.
    return _NOT_XML.sub("", printable(text)).replace("[[ATTACHMENT|", "[ [ATTACHMENT|")


def _seconds(milliseconds: int) -> str:
    return f"{milliseconds / 1000:.3f}"
