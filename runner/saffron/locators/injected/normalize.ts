// When a step's words and a page's are the same name.
import { WORDS } from "./config";
import { hasWords, plain } from "./text";
import { remembered } from "./cache";

const ORNAMENT = String.raw`[«»‹›•·×←-⇿⌀-⏿■-➿⬀-⯿\ue000-\uf8ff\p{Extended_Pictographic}]|\ufe0f|\u200d`;
const ORNAMENTS = new RegExp(String.raw`^(?:(?:${ORNAMENT}|\*)\s*|[+<]\s+)+|(?:\s*(?:${ORNAMENT})|\s+>)+$`, "gu");
const LABEL_END = /(?:\s*(?:[*:：…]|\.\.\.))+$/;

// Without a label's star or colon, a keyboard shortcut, and an icon or arrow at either end.
export function trimmed(text: string) {
  const whole = plain(text).normalize();
  const bare = whole
    .replace(ORNAMENTS, "")
    .replace(LABEL_END, "")
    .replace(WORDS.labelNote, "")
    .replace(WORDS.shortcut, "")
    .replace(LABEL_END, "");
  return bare.trim() || whole;
}

// A sign at either end is no part of a name, but "▼ 5%" is not "▲ 5%".
const SIGN = /[←-⇿■-➿⬀-⯿\p{Extended_Pictographic}]/gu;
export const hasSignsOf = (said: string, shown: string) =>
  (said.match(SIGN) ?? []).every((sign) => shown.includes(sign));
// On a control, the sign may have become a picture.
export const hasOtherSign = (said: string, shown: string) => !hasSignsOf(said, shown) && !hasSignsOf(shown, said);

// Also without letter case and the style of quotes and dashes.
export const folded = remembered((text: string) =>
  trimmed(text)
    .toLowerCase()
    .replace(/[’‘‚`´]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[‐‑–—−]/g, "-"),
);

// In the name of a control or a region, a hyphen between words is a space. In a value it is not: that may be a slug.
export const normalizedName = remembered((text: string) => folded(text).replace(/(?<=\p{L})-(?=\p{L})/gu, " "));

export const wordsIn = (text: string): string[] => folded(text).match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];

// Where `said` stands in `text` as whole words, counted in words; -1 if nowhere.
export function placeOfWords(said: string, text: string) {
  const [wanted, all] = [wordsIn(said), wordsIn(text)];
  return wanted.length ? all.findIndex((_, at) => wanted.every((word, more) => all[at + more] === word)) : -1;
}

// Whether an id or a class is how a developer would write these words.
export function isSlugOf(identifier: string, said: string) {
  const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return hasWords(said) && Boolean(identifier) && letters(identifier) === letters(said);
}

export const sameNoun = (one: string, other: string) =>
  one === other || one.replace(WORDS.plural, "") === other.replace(WORDS.plural, "");
