/** The Test Explorer's items: features and their scenarios, under their project when there are several. */

import * as vscode from "vscode";
import { inProject, lineRange } from "./documents";
import type { FeatureStatus, Project, ScenarioStatus } from "./protocol";

// VS Code keeps the old description when it is given none.
const STATES = { valid: "", stale: "stale", invalid: "invalid recording", missing: "not recorded" };

export interface Scenario {
  item: vscode.TestItem;
  root: string;
  cacheFile: string;
  status: ScenarioStatus;
}

export class TestTree {
  scenarios: Scenario[] = [];

  constructor(private readonly controller: vscode.TestController) {}

  update(projects: Project[]): void {
    this.scenarios = [];
    const { items } = this.controller;
    const features = (project: Project, parent: vscode.TestItemCollection) =>
      project.status.features
        .filter((feature) => feature.error || feature.scenarios.length > 0)
        .map((feature) => this.feature(parent, project.root, feature));
    items.replace(
      projects.flatMap((project) => {
        if (projects.length === 1) return features(project, items);
        const folder = vscode.Uri.parse(project.root);
        const item = this.item(items, project.root, folder.path.split("/").at(-1) ?? project.root, folder);
        item.children.replace(features(project, item.children));
        return [item];
      }),
    );
  }

  chosen({ include, exclude }: vscode.TestRunRequest): Scenario[] {
    const [included, excluded] = [include && new Set(include), new Set(exclude)];
    const among = (item: vscode.TestItem | undefined, items: Set<vscode.TestItem>): boolean =>
      item !== undefined && (items.has(item) || among(item.parent, items));
    return this.scenarios.filter(({ item }) => (!included || among(item, included)) && !among(item, excluded));
  }

  private feature(parent: vscode.TestItemCollection, root: string, feature: FeatureStatus): vscode.TestItem {
    const item = this.item(
      parent,
      `${root}/${feature.path}`,
      feature.name || feature.path,
      inProject(root, feature.path),
    );
    item.description = feature.path.split("/").at(-1);
    item.sortText = feature.path;
    item.error = plain(feature.error);
    item.children.replace(feature.scenarios.map((scenario) => this.scenario(item, root, scenario)));
    return item;
  }

  private scenario(feature: vscode.TestItem, root: string, scenario: ScenarioStatus): vscode.TestItem {
    const { cacheFile } = scenario;
    const item = this.item(feature.children, cacheFile, scenario.name || `Line ${scenario.line}`, feature.uri);
    item.range = lineRange(scenario.line);
    item.tags = scenario.tags.map((tag) => new vscode.TestTag(tag.replace(/^@/, "")));
    item.description = scenario.proposal ? "proposal waits" : STATES[scenario.cacheState];
    item.error = plain(scenario.error);
    this.scenarios.push({ item, root, cacheFile, status: scenario });
    return item;
  }

  /** Items are kept across updates, since a run in progress holds them. */
  private item(parent: vscode.TestItemCollection, id: string, label: string, uri?: vscode.Uri): vscode.TestItem {
    const item = parent.get(id) ?? this.controller.createTestItem(id, label, uri);
    item.label = label;
    return item;
  }
}

function plain(text: string | null): vscode.MarkdownString | undefined {
  return text ? new vscode.MarkdownString().appendText(text) : undefined;
}
