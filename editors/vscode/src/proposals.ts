/** The Proposals view, and its count in the status bar. */

import * as vscode from "vscode";
import { inProject, lineRange } from "./documents";
import type { Project, ProposalStatus, Subject } from "./protocol";
import type { Server } from "./server";

export class ProposalItem extends vscode.TreeItem {
  readonly subject: Subject;
  /** An orphan has none. */
  readonly place: vscode.Location | undefined;

  constructor(project: Project, proposal: ProposalStatus) {
    super(proposal.scenario ?? proposal.file);
    this.id = `${project.root}/${proposal.file}`;
    this.subject = { uri: project.root, proposal: proposal.file, revision: proposal.revision };
    this.place = placeOf(project, proposal);
    const doubts = proposal.stale
      ? ["stale"]
      : [proposal.held && "held", !proposal.verified && "unverified"].filter(Boolean);
    const kind = proposal.mode && (proposal.mode === "heal" ? "heal" : "recording");
    const hasEdit = Boolean(proposal.featureEdits) && !proposal.stale;
    const where = this.place && vscode.workspace.asRelativePath(this.place.uri);
    this.description = [[...doubts, kind, hasEdit && "feature edit"].filter(Boolean).join(", "), where]
      .filter(Boolean)
      .join(" · ");
    const notes = proposal.notes.map((note) => `${note.held ? "Held" : "Advice"}, ${note.kind}: ${note.message}`);
    this.tooltip = [this.description, proposal.staleReason, ...notes].filter(Boolean).join("\n\n");
    this.iconPath =
      doubts.length > 0
        ? new vscode.ThemeIcon("warning", new vscode.ThemeColor("list.warningForeground"))
        : new vscode.ThemeIcon(proposal.mode === "heal" ? "diff-modified" : "diff-added");
    this.contextValue = `saffron.${this.place ? (proposal.stale ? "stale" : "pending") : "orphan"}${hasEdit ? ".edit" : ""}`;
    this.command = this.place
      ? { title: "Show Diff", command: "saffron.diff", arguments: [this.subject] }
      : { title: "Open", command: "vscode.open", arguments: [inProject(project.root, proposal.file)] };
  }
}

export function proposalItems(server: Server): ProposalItem[] {
  return server.projects.flatMap((project) => project.status.proposals.map((each) => new ProposalItem(project, each)));
}

export function showProposals(server: Server): vscode.Disposable {
  const view = vscode.window.createTreeView<ProposalItem>("saffron.proposals", {
    treeDataProvider: {
      onDidChangeTreeData: server.changed.event,
      getChildren: (parent) => (parent ? [] : proposalItems(server)),
      getTreeItem: (item) => item,
    },
  });
  const bar = vscode.window.createStatusBarItem("saffron.count", vscode.StatusBarAlignment.Left);
  bar.name = "Saffron";
  return vscode.Disposable.from(
    view,
    bar,
    server.changed.event(() => drawCount(bar, server)),
  );
}

function drawCount(bar: vscode.StatusBarItem, server: Server): void {
  const pending = server.projects.flatMap(({ status }) => status.proposals);
  const held = pending.filter((proposal) => proposal.held).length;
  const fault = server.projects.find(({ error }) => error);
  if (server.state === "missing") {
    bar.text = "$(warning) Saffron";
    bar.tooltip = "The language server is not running. Click to start it.";
    bar.command = "saffron.restart";
  } else if (fault) {
    bar.text = "$(warning) Saffron config";
    bar.tooltip = fault.error ?? undefined;
    bar.command = { title: "Open", command: "vscode.open", arguments: [inProject(fault.root, "saffron.config.json")] };
  } else {
    bar.text = `$(diff) ${pending.length} proposal${pending.length === 1 ? "" : "s"}${held ? ` (${held} held)` : ""}`;
    bar.tooltip = "Saffron proposals that wait for review";
    bar.command = "saffron.proposals.focus";
  }
  if (server.state === "missing" || fault || pending.length > 0) bar.show();
  else bar.hide();
}

function placeOf({ root, status }: Project, proposal: ProposalStatus): vscode.Location | undefined {
  const feature = status.features.find(({ path }) => path === proposal.feature);
  const scenario = feature?.scenarios.find((each) => each.proposal === proposal.file);
  return feature && scenario && new vscode.Location(inProject(root, feature.path), lineRange(scenario.line));
}
