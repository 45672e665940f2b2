// The shell commands around the tests.
import { execSync } from "node:child_process";
import * as settings from "../settings";
import { suiteFile } from "./environment";

export function shell(command: string): void {
  execSync(command, { cwd: suiteFile(settings.APP_FOLDER), stdio: "inherit" });
}

export default function globalSetup() {
  const teardown = () => {
    for (const command of settings.COMMANDS.teardown) shell(command);
  };
  try {
    for (const command of settings.COMMANDS.setup) shell(command);
  } catch (error) {
    teardown();
    throw error;
  }
  return teardown;
}
