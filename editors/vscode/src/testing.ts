/** Running scenarios from the Test Explorer. Each project's selection is one `saffron run`. */

import * as vscode from "vscode";
import { reasonOf } from "./documents";
import { LastResults } from "./last-results";
import type { RunAnswer, RunMode, ScenarioResult } from "./protocol";
import type { Server } from "./server";
import { inert, print, report } from "./test-results";
import { type Scenario, TestTree } from "./test-tree";

const PROFILES: [string, RunMode][] = [
  ["Run", "run"],
  ["Replay only", "replay"],
  ["Run headed", "headed"],
  ["Re-record", "rerecord"],
];

export class Testing implements vscode.Disposable {
  private readonly controller = vscode.tests.createTestController("saffron", "Saffron");
  private readonly tree = new TestTree(this.controller);
  private readonly lastResults = new LastResults(this.controller);
  /** Runs started here report for themselves, until they end. */
  private running = 0;
  private readonly following: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.controller.refreshHandler = () => server.refresh();
    for (const [label, mode] of PROFILES) {
      const handler = (request: vscode.TestRunRequest) => this.run(request, mode);
      this.controller.createRunProfile(label, vscode.TestRunProfileKind.Run, handler, mode === "run");
    }
    this.following = server.changed.event(() => {
      this.tree.update(server.projects);
      if (this.running === 0) this.lastResults.follow(this.tree.scenarios, server.projects);
    });
  }

  /** Takes in the results of a run that a lens started in the file `uri`. */
  mirror(uri: string, answer: RunAnswer): void {
    const byScenario = finished(answer);
    const file = vscode.Uri.parse(uri).toString();
    const ran = this.tree.scenarios.filter(
      (each) => byScenario.has(each.cacheFile) && each.item.uri?.toString() === file,
    );
    if (ran.length === 0) return;
    const items = ran.map(({ item }) => item);
    const run = this.controller.createTestRun(new vscode.TestRunRequest(items, undefined, undefined, false, true));
    for (const scenario of ran) {
      const results = byScenario.get(scenario.cacheFile) ?? [];
      for (const result of results) print(run, scenario, result);
      report(run, scenario, results);
      if (answer.cancelled) this.lastResults.note(scenario, results);
    }
    run.end();
    if (answer.cancelled) this.lastResults.stopped([], this.server.projects, answer.message);
  }

  dispose(): void {
    this.following.dispose();
    this.controller.dispose();
  }

  private async run(request: vscode.TestRunRequest, mode: RunMode): Promise<void> {
    const run = this.controller.createTestRun(request);
    const chosen = this.tree.chosen(request);
    for (const { item } of chosen) run.enqueued(item);
    const unfinished = new Set(chosen);
    this.running++;
    try {
      for (const root of new Set(chosen.map((scenario) => scenario.root))) {
        if (run.token.isCancellationRequested) break;
        const inProject = chosen.filter((scenario) => scenario.root === root);
        for (const scenario of await this.runProject(run, root, inProject, mode)) unfinished.delete(scenario);
      }
    } finally {
      run.end();
      if (unfinished.size > 0) {
        const message = `The run was stopped after ${chosen.length - unfinished.size} of ${chosen.length} scenarios.`;
        this.lastResults.stopped([...unfinished], this.server.projects, message);
        void vscode.window.showInformationMessage(message);
      }
      this.running--;
      this.server.refreshSoon();
    }
  }

  /** Returns the scenarios that were not cut short by a stop. */
  private async runProject(run: vscode.TestRun, root: string, chosen: Scenario[], mode: RunMode): Promise<Scenario[]> {
    const byFile = new Map(chosen.map((scenario) => [scenario.cacheFile, scenario]));
    const listening = vscode.Disposable.from(
      run.token.onCancellationRequested(() => this.server.execute("saffron.stop", { uri: root }).catch(() => {})),
      this.server.results.event(({ root: from, result }) => {
        const scenario = from === root && byFile.get(result.cacheFile);
        if (!scenario) return;
        print(run, scenario, result);
        // An Outline is judged at the end, by all of its rows.
        if (result.example === null) report(run, scenario, [result]);
      }),
    );
    for (const { item } of chosen) run.started(item);
    const answer = await this.server
      .execute<RunAnswer>("saffron.run", { uri: root, scenarios: [...byFile.keys()], mode, quiet: true })
      .catch((error): RunAnswer => ({ ok: false, message: reasonOf(error) }));
    listening.dispose();
    run.appendOutput(`${inert(answer.message)}\r\n`);
    const byScenario = finished(answer);
    const judged = chosen.filter(({ cacheFile }) => !answer.cancelled || byScenario.has(cacheFile));
    for (const scenario of judged) {
      const results = byScenario.get(scenario.cacheFile) ?? [];
      this.lastResults.note(scenario, results);
      if (results.length === 0) run.errored(scenario.item, new vscode.TestMessage(answer.message));
      else if (results[0]?.example !== null) report(run, scenario, results);
    }
    // A teardown that failed, or yellow under `strict`, fails the run although no scenario is red.
    if (!answer.ok && !answer.cancelled && !answer.scenarios?.some(({ status }) => status === "red")) {
      void vscode.window.showWarningMessage(`The run failed. ${reasonOf(answer.message)}`);
    }
    return judged;
  }
}

/** Each scenario's results, by its file. After a stop, an Outline with no red row may have rows left, and has none. */
function finished({ scenarios = [], cancelled }: RunAnswer): Map<string, ScenarioResult[]> {
  const groups = new Map<string, ScenarioResult[]>();
  for (const result of scenarios) groups.set(result.cacheFile, [...(groups.get(result.cacheFile) ?? []), result]);
  const mayHaveRowsLeft = (results: ScenarioResult[]) =>
    cancelled && results.every(({ example, status }) => example !== null && status !== "red");
  return new Map([...groups].filter(([, results]) => !mayHaveRowsLeft(results)));
}
