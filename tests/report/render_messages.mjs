// Cucumber Messages on standard input, and Cucumber's HTML report on standard output.
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { CucumberHtmlStream } from "../../tools/node_modules/@cucumber/html-formatter/dist/src/index.js";

Readable.from(createInterface({ input: process.stdin }))
  .map((line) => JSON.parse(line))
  .pipe(new CucumberHtmlStream())
  .pipe(process.stdout);
