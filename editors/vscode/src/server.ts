/** The window's one language server, and the state of its projects. */

import * as vscode from "vscode";
import { LanguageClient, type Middleware, RevealOutputChannelOn, State } from "vscode-languageclient/node";
import { FEATURE_FILES, reasonOf } from "./documents";
import { offerHelp, programFor, projectFolders } from "./launch";
import type { LiveFrame, LiveShown, Project, RunEvent } from "./protocol";

const SETTLE_MS = 150;

export class Server implements vscode.Disposable {
  projects: Project[] = [];
  state: "idle" | "missing" | "running" = "idle";
  readonly middleware: Middleware = {};
  readonly log = vscode.window.createOutputChannel("Saffron", { log: true });
  readonly changed = new vscode.EventEmitter<void>();
  readonly results = new vscode.EventEmitter<RunEvent>();
  readonly liveState = new vscode.EventEmitter<LiveShown>();
  readonly liveFrame = new vscode.EventEmitter<LiveFrame>();
  private client: LanguageClient | undefined;
  private turn = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private latestRefresh = 0;

  /** Does nothing once a start has been tried, so a missing program is reported once. */
  start(): Promise<void> {
    return this.inTurn(async () => (this.client || this.state !== "idle" ? undefined : this.launch()));
  }

  restart(): Promise<void> {
    void this.stop();
    return this.start();
  }

  stop(): Promise<void> {
    return this.inTurn(async () => {
      const client = this.client;
      this.client = undefined;
      await client?.dispose(10_000).catch((error) => this.log.warn(reasonOf(error)));
      this.become("idle");
    });
  }

  async request<T>(method: string, params: object): Promise<T> {
    if (!this.client?.isRunning()) throw new Error("Saffron's language server is not running.");
    return this.client.sendRequest<T>(method, params);
  }

  execute<T>(command: string, argument: object): Promise<T> {
    return this.request<T>("workspace/executeCommand", { command, arguments: [argument] });
  }

  async refresh(): Promise<void> {
    const mine = ++this.latestRefresh;
    try {
      const { projects } = await this.request<{ projects: Project[] }>("saffron/status", {});
      if (mine !== this.latestRefresh) return;
      this.projects = projects;
      this.changed.fire();
    } catch (error) {
      this.log.warn(`No status: ${reasonOf(error)}`);
    }
  }

  refreshSoon(): void {
    clearTimeout(this.timer);
    if (this.state === "running") this.timer = setTimeout(() => this.refresh(), SETTLE_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const each of [this.changed, this.results, this.liveState, this.liveFrame, this.log]) each.dispose();
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    this.turn = this.turn.then(work).catch((error) => this.log.error(reasonOf(error)));
    return this.turn;
  }

  private async launch(): Promise<void> {
    const projects = await projectFolders();
    void vscode.commands.executeCommand("setContext", "saffron.found", projects.length > 0);
    if (projects.length === 0 || !vscode.workspace.isTrusted) return;
    const command = programFor(projects);
    if (!command) {
      this.become("missing");
      void offerHelp();
      return;
    }
    this.log.info(`Starting ${command} lsp`);
    const client = new LanguageClient(
      "saffron",
      "Saffron",
      { command, args: ["lsp"], options: { cwd: projects[0] } },
      {
        documentSelector: [FEATURE_FILES, { scheme: "untitled", language: "saffron" }],
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware: this.middleware,
      },
    );
    this.client = client;
    client.onNotification("saffron/stateChanged", () => this.refreshSoon());
    client.onNotification("saffron/runEvent", (event: RunEvent) => this.results.fire(event));
    client.onNotification("saffron/liveState", (state: LiveShown) => this.liveState.fire(state));
    client.onNotification("saffron/liveFrame", (frame: LiveFrame) => this.liveFrame.fire(frame));
    client.onDidChangeState(({ newState }) => {
      if (this.client !== client || newState === State.Starting) return;
      this.become(newState === State.Running ? "running" : "missing");
    });
    await client.start();
  }

  private become(state: Server["state"]): void {
    this.state = state;
    if (state !== "running") this.projects = [];
    void vscode.commands.executeCommand("setContext", "saffron.running", state === "running");
    this.changed.fire();
    this.refreshSoon();
  }
}
