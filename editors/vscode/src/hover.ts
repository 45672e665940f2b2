/** VS Code puts a line's diagnostics at the top of its hover, so the server's copy of a note or a failure would be the second. */

import * as vscode from "vscode";

const FAILURE = /(?:^|\n\n)\*\*Failed in the last run\*\*[^\n]*\n\n(`{3,})text\n[\s\S]*\n\1$/;
const NOTE = /^\*\*(?:Held|Advice)\*\* · (.*)$/;

export function withoutRepeatedNotes(
  hover: vscode.Hover | null | undefined,
  document: vscode.TextDocument,
  position: vscode.Position,
): vscode.Hover | null | undefined {
  const shown = vscode.languages
    .getDiagnostics(document.uri)
    .filter(({ source, range }) => source === "saffron" && range.contains(position))
    .map(({ message }) => message);
  const hasFailure = shown.some((message) => message.startsWith("Failed in the last run"));
  const repeats = (paragraph: string) => shown.includes(NOTE.exec(paragraph)?.[1]?.replace(/\\(.)/g, "$1") ?? "");
  for (const content of hover?.contents ?? []) {
    if (content instanceof vscode.MarkdownString) {
      content.value = (hasFailure ? content.value.replace(FAILURE, "") : content.value)
        .split("\n\n")
        .filter((paragraph) => !repeats(paragraph))
        .join("\n\n");
    }
  }
  return hover;
}
