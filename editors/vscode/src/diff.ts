/** A proposal in VS Code's own side-by-side diff: the committed recording against the proposed one, in words. */

import * as vscode from "vscode";
import type { ProposalSides, Subject } from "./protocol";
import type { Server } from "./server";

const SCHEME = "saffron-diff";

export class Diffs implements vscode.TextDocumentContentProvider {
  private readonly texts = new Map<string, string>();

  constructor(private readonly server: Server) {}

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.texts.delete(uri.toString())),
      this.server.changed.event(() => this.closeSettled()),
    );
  }

  async show(subject: Subject): Promise<void> {
    const sides = await this.server.request<ProposalSides>("saffron/proposal", subject);
    // The address holds the revision, so the editor's Accept button takes only what was read.
    const shown: Subject = { uri: subject.uri, proposal: sides.diff.file, revision: sides.diff.revision };
    // The folder is what shows the editor's button for the feature edit.
    const folder = sides.diff.featureEdits.some(({ skipped }) => !skipped) ? "/with-edit" : "";
    const address = (side: "before" | "after") => {
      const path = `${folder}/${side === "before" ? "committed" : "proposed"}.saffron-recording`;
      const uri = vscode.Uri.from({ scheme: SCHEME, path, query: JSON.stringify(shown) });
      this.texts.set(uri.toString(), sides[side]);
      return uri;
    };
    const title = `${sides.diff.scenario} (committed ↔ proposed)`;
    await vscode.commands.executeCommand("vscode.diff", address("before"), address("after"), title);
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.texts.get(uri.toString()) ?? "# Open this diff again from its lens.\n";
  }

  /** A diff of a proposal that was accepted, rejected or replaced would only mislead. */
  private closeSettled(): void {
    const pending = this.server.projects.flatMap(({ status }) => status.proposals);
    const settled = vscode.window.tabGroups.all
      .flatMap((group) => group.tabs)
      .filter(({ input }) => {
        const shown = input instanceof vscode.TabInputTextDiff && subjectOfDiff(input.modified);
        return shown && !pending.some(({ file, revision }) => file === shown.proposal && revision === shown.revision);
      });
    if (settled.length > 0) void vscode.window.tabGroups.close(settled, true);
  }
}

export function subjectOfDiff(uri: vscode.Uri): Subject | undefined {
  return uri.scheme === SCHEME ? JSON.parse(uri.query) : undefined;
}
