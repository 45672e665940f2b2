/** The commands of the palette, the Proposals view and the diff editor. Lenses use the server's own. */

import * as vscode from "vscode";
import { type Diffs, subjectOfDiff } from "./diff";
import { isFeatureFile, reasonOf } from "./documents";
import { ProposalItem, proposalItems } from "./proposals";
import type { LiveAnswer, Subject } from "./protocol";
import type { Server } from "./server";

type Source = ProposalItem | vscode.Uri | undefined;

export function registerCommands(server: Server, diffs: Diffs): vscode.Disposable {
  const decide = (command: string) => (source: Source) => server.execute(command, subjectOf(source));
  const commands: Record<string, (source: Source) => unknown> = {
    "saffron.restart": () => server.restart(),
    "saffron.showLog": () => server.log.show(),
    "saffron.cursor.run": () => vscode.commands.executeCommand("saffron.run", subjectOf(undefined)),
    "saffron.cursor.live": () => vscode.commands.executeCommand("saffron.live", subjectOf(undefined)),
    "saffron.cursor.next": () => {
      const { uri, line } = subjectOf(undefined);
      return vscode.commands.executeCommand("saffron.live.next", { uri, cursor: line });
    },
    "saffron.cursor.record": async () => {
      const { ok } = await vscode.commands.executeCommand<LiveAnswer>("saffron.live", subjectOf(undefined));
      if (ok) await vscode.commands.executeCommand("saffron.live.record");
    },
    "saffron.cursor.diff": () => diffs.show(subjectOf(undefined)),
    "saffron.proposal.accept": decide("saffron.accept"),
    "saffron.proposal.acceptWithEdit": (source) =>
      server.execute("saffron.accept", { ...subjectOf(source), withFeatureEdit: true }),
    "saffron.proposal.reject": decide("saffron.reject"),
    "saffron.proposal.reveal": (source) => reveal(server, subjectOf(source)),
  };
  return vscode.Disposable.from(
    ...Object.entries(commands).map(([name, act]) =>
      vscode.commands.registerCommand(name, (source: Source) => reporting(async () => act(source))),
    ),
  );
}

export async function reporting(work: () => Promise<unknown>): Promise<void> {
  await work().catch((error) => void vscode.window.showWarningMessage(reasonOf(error)));
}

function subjectOf(source: Source): Subject {
  if (source instanceof ProposalItem) return source.subject;
  const editor = vscode.window.activeTextEditor;
  const uri = source instanceof vscode.Uri ? source : editor?.document.uri;
  const shown = uri && subjectOfDiff(uri);
  if (shown) return shown;
  if (!editor || !isFeatureFile(editor.document)) throw new Error("Put the cursor in a scenario first.");
  return { uri: editor.document.uri.toString(), line: editor.selection.active.line };
}

async function reveal(server: Server, { proposal, revision }: Subject): Promise<void> {
  const item = proposalItems(server).find(
    ({ subject }) => subject.proposal === proposal && subject.revision === revision,
  );
  if (item?.place) await vscode.window.showTextDocument(item.place.uri, { selection: item.place.range });
}
