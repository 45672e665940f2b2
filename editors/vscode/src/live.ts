/** The live page in a panel beside the file. Pictures and input go over the language server's own pipe: no port opens. */

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { reporting } from "./commands";
import { withoutLinks } from "./documents";
import type { LiveAnswer, LiveFrame, LiveShown } from "./protocol";
import type { Server } from "./server";

type FromPanel = { ready: true } | { command: string } | { input: object };

export class LivePanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private state: LiveShown | undefined;
  private frame: LiveFrame | undefined;
  private readonly listeners: vscode.Disposable[];

  constructor(
    private readonly server: Server,
    private readonly files: vscode.Uri,
  ) {
    this.listeners = [
      server.liveState.event((state) => this.become(state)),
      server.liveFrame.event((frame) => {
        this.frame = frame;
        if (this.panel?.visible) void this.panel.webview.postMessage({ frame });
      }),
      server.changed.event(() => server.state !== "running" && this.become(undefined)),
    ];
  }

  show(): void {
    if (this.panel) {
      if (!this.panel.visible) this.panel.reveal(undefined, true);
      return;
    }
    const panel = vscode.window.createWebviewPanel(
      "saffron.live",
      `Live: ${this.state?.name ?? ""}`,
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, localResourceRoots: [this.files] },
    );
    this.panel = panel;
    panel.webview.html = this.html(panel.webview);
    panel.webview.onDidReceiveMessage((message: FromPanel) => reporting(() => this.hear(message)));
    panel.onDidDispose(() => {
      this.panel = undefined;
    });
  }

  /** A list suits the choice better than a notification's row of buttons. */
  async pick(): Promise<void> {
    const answer = await this.server.execute<LiveAnswer>("saffron.live.pick", { quiet: true });
    if (!answer.suggestions?.length) {
      if (!answer.ok) void vscode.window.showInformationMessage(withoutLinks(answer.message));
      return;
    }
    const step = await vscode.window.showQuickPick(answer.suggestions, { title: answer.message, ignoreFocusOut: true });
    if (step) await this.server.execute("saffron.live.insert", { step });
  }

  dispose(): void {
    for (const each of [...this.listeners, this.panel]) each?.dispose();
  }

  private become(state: LiveShown | undefined): void {
    const starts = state?.isLive && !this.state?.isLive;
    const needsClicks = state?.mode && state.mode !== this.state?.mode;
    this.state = state;
    void vscode.commands.executeCommand("setContext", "saffron.live", state?.isLive ?? false);
    void vscode.commands.executeCommand("setContext", "saffron.picking", state?.isLive && state.mode === "pick");
    if (!state?.isLive) {
      this.frame = undefined;
      this.panel?.dispose();
      return;
    }
    if (starts || needsClicks) this.show();
    if (this.panel) this.panel.title = `Live: ${state.name ?? ""}`;
    void this.panel?.webview.postMessage({ state });
  }

  private async hear(message: FromPanel): Promise<void> {
    if ("ready" in message) {
      await this.panel?.webview.postMessage({ state: this.state, frame: this.frame });
    } else if ("command" in message) {
      const offered = this.state?.choices.some(({ command }) => command === message.command);
      if (offered)
        await vscode.commands.executeCommand(message.command, { uri: this.state?.uri, line: this.state?.line });
    } else {
      const answer = await this.server.request<{ options: string[]; message: string | null }>(
        "saffron/liveInput",
        message.input,
      );
      if (answer.message) void vscode.window.showWarningMessage(withoutLinks(answer.message));
      const label = answer.options.length > 0 && (await vscode.window.showQuickPick(answer.options));
      if (label) await this.hear({ input: { kind: "option", label } });
    }
  }

  private html(webview: vscode.Webview): string {
    const file = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(this.files, name));
    const nonce = randomUUID();
    return `<!doctype html><html lang="en"><head><meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy"
        content="default-src 'none'; img-src data:; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
      <link rel="stylesheet" href="${file("panel.css")}"></head><body>
      <header>
        <button id="back" aria-label="Back">←</button><button id="reload" aria-label="Reload">↻</button>
        <input id="address" aria-label="Address" placeholder="Type an address, such as /login" spellcheck="false">
      </header>
      <nav><span id="status" role="status"></span><span id="choices"></span></nav>
      <img id="page" alt="The live page" tabindex="0" draggable="false" hidden>
      <script nonce="${nonce}" src="${file("panel.js")}"></script></body></html>`;
  }
}
