import * as vscode from "vscode";
import { registerCommands, reporting } from "./commands";
import { Diffs } from "./diff";
import { adoptUnclaimedFeatures, isFeatureFile } from "./documents";
import { withoutRepeatedNotes } from "./hover";
import { LivePanel } from "./live";
import { showProposals } from "./proposals";
import { Server } from "./server";
import { Testing } from "./testing";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = new Server();
  const [diffs, testing] = [new Diffs(server), new Testing(server)];
  const live = new LivePanel(server, vscode.Uri.joinPath(context.extensionUri, "dist", "panel"));
  running = server;
  server.middleware.executeCommand = async (command, args, next) => {
    if (command === "saffron.diff") return reporting(() => diffs.show(args[0]));
    if (command === "saffron.live") return next(command, [{ ...args[0], panel: true }]);
    if (command === "saffron.live.show") return live.show();
    if (command === "saffron.live.pick") return reporting(() => live.pick());
    const answer = await next(command, args);
    if (command === "saffron.run") testing.mirror(args[0].uri, answer);
    return answer;
  };
  server.middleware.provideHover = async (document, position, token, next) =>
    withoutRepeatedNotes(await next(document, position, token), document, position);
  const look = () => server.start().then(() => server.refreshSoon());
  const configs = vscode.workspace.createFileSystemWatcher("**/saffron.config.json", false, true, true);
  context.subscriptions.push(
    server,
    testing,
    live,
    configs,
    adoptUnclaimedFeatures(),
    diffs.register(),
    showProposals(server),
    registerCommands(server, diffs),
    configs.onDidCreate(look),
    vscode.workspace.onDidGrantWorkspaceTrust(look),
    vscode.workspace.onDidChangeWorkspaceFolders(look),
    vscode.workspace.onDidOpenTextDocument((document) => {
      const known = server.projects.some(({ root }) => document.uri.toString().startsWith(`${root}/`));
      if (isFeatureFile(document) && !known) void look();
    }),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("saffron.path") && server.restart(),
    ),
  );
  void server.start();
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
