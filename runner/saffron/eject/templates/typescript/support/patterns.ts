// Patterns for text, in any letter case and with any style of quotes and dashes. A plain string would match more:
// `$5` is in `$5.99`, and `Save` is in `Save as draft`.

const LETTER = "[0-9A-Za-zÀ-ԯ]";
const ALIKE = ["'’‘", '"“”„', "-‐‑–—−"];
const SIGNS = "[\\s*:.…+«»‹›\\u2190-\\u2bff\\ud800-\\uf8ff\\ufe0f]*";

export function escaped(text: string): string {
  return text
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/[/"'`>\n\r\u2028\u2029]/g, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function regex(source: string): RegExp {
  return source.startsWith("(?i)") ? new RegExp(source.slice(4), "i") : new RegExp(source);
}

export function exactly(text: string): RegExp {
  return new RegExp(`^\\s*${spelled(text)}\\s*$`, "i");
}

export function containing(text: string): RegExp {
  return text.trim() ? new RegExp(spelled(text), "i") : exactly("");
}

/** Neither starts nor ends inside a word or a number. */
export function words(text: string): RegExp {
  return text.trim() ? new RegExp(bounded(text.trim(), spelled(text)), "i") : exactly("");
}

export function matching(text: string, match: unknown): RegExp {
  return (match === "exact" ? exactly : match === "words" ? words : containing)(text);
}

/** A whole name, beside which may stand an icon, a `*`, a `:`, a count or "(optional)". */
export function named(name: string): RegExp {
  const count = /\d$/.test(name) ? "" : "|\\s\\d+";
  return new RegExp(`^${SIGNS}${spelled(name)}(?:\\s*\\((?:\\d+|optional)\\)${count})?${SIGNS}$`, "i");
}

function spelled(text: string): string {
  const character = (one: string) => {
    const alike = ALIKE.find((group) => group.includes(one));
    return alike ? `[${escaped(alike)}]` : one === " " ? "\\s+" : escaped(one);
  };
  return [...text.trim().replace(/\s+/g, " ")].map(character).join("");
}

function bounded(text: string, pattern: string): string {
  const guard = (when: string, source: string) => (new RegExp(when).test(text) ? source : "");
  return [
    guard(`^${LETTER}`, `(?<!${LETTER})`),
    guard("^\\d", "(?<!\\d[.,:])"),
    guard("^[$£¥€]?\\d", `(?<!(?<!${LETTER})[-−])`), // 5 is not in -5, but it is in A-5
    pattern,
    guard(`${LETTER}$`, `(?!${LETTER})`),
    guard("\\d$", "(?![.,:]\\d)"),
  ].join("");
}
