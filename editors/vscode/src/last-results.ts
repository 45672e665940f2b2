/** Keeps the Test Explorer and the gutter in step with the results on disk, whoever ran the scenarios. */

import * as vscode from "vscode";
import type { Colour, Project, ScenarioResult } from "./protocol";
import { failure } from "./test-results";
import type { Scenario } from "./test-tree";

const WORST_FIRST: Colour[] = ["red", "yellow", "green", "skipped"];

export class LastResults {
  /** What the disk last said about each item. */
  private readonly seen = new WeakMap<vscode.TestItem, string>();
  /** What a run in this window last gave it. Showing that again would replace the run's own summary. */
  private readonly reported = new WeakMap<vscode.TestItem, string>();

  constructor(private readonly controller: vscode.TestController) {}

  note({ item }: Scenario, results: ScenarioResult[]): void {
    const worst = WORST_FIRST.find((colour) => results.some(({ status }) => status === colour)) ?? null;
    this.reported.set(item, verdict(worst, results));
  }

  /** After a run was stopped. The scenarios that it did not finish keep their last results. */
  stopped(unfinished: Scenario[], projects: Project[], message: string): void {
    this.publish(unfinished, failuresIn(projects));
    this.invalidate(unfinished);
    // The view sums up the newest run and leaves out what it skipped, so one pass before the stop would read "1/1".
    const summary = this.controller.createTestRun(new vscode.TestRunRequest([], [], undefined, false, true), message);
    summary.end();
  }

  follow(scenarios: Scenario[], projects: Project[]): void {
    const failuresOf = failuresIn(projects);
    const changed = scenarios.filter((each) => {
      const now = JSON.stringify([each.status.lastStatus, isOutdated(each), failuresOf(each)]);
      const differs = this.seen.get(each.item) !== now;
      this.seen.set(each.item, now);
      return differs;
    });
    const ran = changed.filter((each) => {
      const isShown = this.reported.get(each.item) === verdict(each.status.lastStatus, failuresOf(each));
      this.reported.delete(each.item);
      return !isShown;
    });
    this.publish(ran, failuresOf);
    this.invalidate(changed);
  }

  private publish(scenarios: Scenario[], failuresOf: (scenario: Scenario) => ScenarioResult[]): void {
    const ran = scenarios.filter(({ status }) => status.lastStatus);
    if (ran.length === 0) return;
    const items = ran.map(({ item }) => item);
    const request = new vscode.TestRunRequest(items, undefined, undefined, false, true);
    const run = this.controller.createTestRun(request, "Latest results", false);
    for (const each of ran) show(run, each, failuresOf(each));
    run.end();
  }

  private invalidate(scenarios: Scenario[]): void {
    const outdated = scenarios.filter(isOutdated).map(({ item }) => item);
    if (outdated.length > 0) this.controller.invalidateTestResults(outdated);
  }
}

function failuresIn(projects: Project[]): (scenario: Scenario) => ScenarioResult[] {
  const failures = new Map<string, ScenarioResult[]>();
  for (const { root, failures: red = [] } of projects) {
    for (const each of red) failures.set(root + each.cacheFile, [...(failures.get(root + each.cacheFile) ?? []), each]);
  }
  return ({ root, cacheFile }) => failures.get(root + cacheFile) ?? [];
}

function verdict(colour: Colour | null, results: ScenarioResult[]): string {
  return JSON.stringify([colour, results.flatMap(({ error }) => error ?? [])]);
}

function show(run: vscode.TestRun, { item, root, status }: Scenario, failures: ScenarioResult[]): void {
  if (status.lastStatus === "red") {
    run.failed(
      item,
      failures.map((each) => failure(root, each)),
    );
  } else if (status.lastStatus === "skipped") run.skipped(item);
  else run.passed(item);
}

/** A pass says nothing once its recording is stale, or the proposal that it ran has been decided. */
function isOutdated({ status }: Scenario): boolean {
  if (status.lastStatus === "green") return status.cacheState !== "valid";
  return status.lastStatus === null || (status.lastStatus === "yellow" && !status.proposal);
}
