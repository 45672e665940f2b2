/** The parts of the server's answers that this extension reads. See docs/formats.md and schema/json/. */

export type Colour = "green" | "yellow" | "red" | "skipped";
export type RunMode = "run" | "replay" | "headed" | "rerecord";

export interface ScenarioStatus {
  name: string;
  line: number;
  tags: string[];
  cacheFile: string;
  cacheState: "valid" | "stale" | "invalid" | "missing";
  proposal: string | null;
  lastStatus: Colour | null;
  error: string | null;
}

export interface FeatureStatus {
  path: string;
  name: string;
  error: string | null;
  scenarios: ScenarioStatus[];
}

export interface ProposalStatus {
  file: string;
  revision: string;
  feature: string | null;
  scenario: string | null;
  mode: "record" | "heal" | null;
  verified: boolean | null;
  stale: boolean;
  staleReason: string | null;
  held: boolean;
  notes: { kind: string; held: boolean; message: string }[];
  featureEdits?: number;
}

export interface Project {
  root: string;
  error: string | null;
  status: { features: FeatureStatus[]; proposals: ProposalStatus[] };
  failures?: ScenarioResult[];
}

export interface ScenarioResult {
  scenario: string;
  example: number | null;
  cacheFile: string;
  status: Colour;
  error: string | null;
  failedStepIndex: number | null;
  expected: string | null;
  seen: string | null;
  hint: string | null;
  durationMs: number;
  screenshot: string | null;
  warnings: string[];
  flaky?: boolean;
  steps: { keyword: string; text: string; file: string; line: number }[];
}

/** A run that was refused has only `ok` and `message`. */
export interface RunAnswer {
  ok: boolean;
  message: string;
  cancelled?: boolean;
  scenarios?: ScenarioResult[];
}

export interface RunEvent {
  root: string;
  result: ScenarioResult;
}

/** A scenario by its file and line, as in a lens, or by its project and its proposal's file. */
export interface Subject {
  uri: string;
  line?: number;
  proposal?: string;
  revision?: string;
}

export interface ProposalSides {
  before: string;
  after: string;
  diff: { file: string; revision: string; scenario: string; featureEdits: { skipped: string | null }[] };
}

/** A command that was refused has no `suggestions`. */
export interface LiveAnswer {
  ok: boolean;
  message: string;
  suggestions?: string[];
}

export interface LiveShown {
  uri: string;
  line: number;
  name: string | null;
  isLive: boolean;
  url: string | null;
  mode: "pick" | "record" | null;
  /** The row of lenses. The first says the state. */
  choices: { title: string; command: string }[];
}

export interface LiveFrame {
  jpeg: string;
  width: number;
  height: number;
}
