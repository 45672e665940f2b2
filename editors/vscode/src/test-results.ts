/** Saffron's results as the Test Explorer's. */

import * as vscode from "vscode";
import { inProject, lineRange } from "./documents";
import type { ScenarioResult } from "./protocol";
import type { Scenario } from "./test-tree";

const WORDS = {
  green: "\x1b[32mpassed\x1b[0m",
  yellow: "\x1b[33mpassed, and a proposal waits for review\x1b[0m",
  red: "\x1b[31mfailed\x1b[0m",
  skipped: "skipped",
};

/** `results` has one for each Examples row. */
export function report(run: vscode.TestRun, { item, root }: Scenario, results: ScenarioResult[]): void {
  const duration = results.reduce((sum, result) => sum + result.durationMs, 0);
  const failures = results.filter((result) => result.status === "red").map((result) => failure(root, result));
  if (failures.length > 0) run.failed(item, failures, duration);
  else if (results.every((result) => result.status === "skipped")) run.skipped(item);
  else run.passed(item, duration);
}

export function print(run: vscode.TestRun, { item, root }: Scenario, result: ScenarioResult): void {
  const screenshot = result.screenshot && `Screenshot: ${inProject(root, result.screenshot).fsPath}`;
  const details = [result.error, result.hint, screenshot, ...result.warnings].flatMap(
    (text) => text?.split("\n") ?? [],
  );
  const lines = [
    `${inert(result.scenario)}: ${WORDS[result.status]}${result.flaky ? ", flaky" : ""}`,
    ...details.map((line) => `  ${inert(line)}`),
  ];
  run.appendOutput(`${lines.join("\r\n")}\r\n`, undefined, item);
}

/** The output is a terminal, and a page's text must not steer it. */
export function inert(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

export function failure(root: string, result: ScenarioResult): vscode.TestMessage {
  const error = `${result.example ? `Example ${result.example}: ` : ""}${result.error ?? "The scenario failed."}`;
  const lines = [error, result.expected && `Expected: ${result.expected}`, result.seen && `Seen: ${result.seen}`];
  const message = new vscode.TestMessage([...lines, result.hint].filter(Boolean).join("\n"));
  const step = result.steps[result.failedStepIndex ?? -1];
  if (step) message.location = new vscode.Location(inProject(root, step.file), lineRange(step.line));
  return message;
}
