// The claims of `expect_that` and `expectThat`. Each judges what finder.js has read off the elements.
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const AMOUNT =
  /((?<![\w.,])[-−–])?([$£¥€₹]?)\s?([-−–])?(\d+(?:[.,'’\u00a0\u202f]\d+| \d{3}(?=,\d))*)(\s?[€£]|\s?[A-Z]{3}\b)?/g;

// The finder marks the edges of elements with U+2063.
const plain = (text) => text.replaceAll("\u2063", "").replace(/\s+/g, " ").trim();
const fits = (text, wanted) => (wanted instanceof RegExp ? wanted.test(plain(text)) : plain(text) === plain(wanted));
const contentOf = (one) => one.chosen?.join(", ") ?? (plain(one.text) || one.value || "");
const valueIn = (one) => (one.chosen?.length ? one.chosen.join(", ") : (one.value ?? one.text));
const orderedTexts = ({ texts }) => texts.map(plain).filter((text) => /[\p{L}\p{N}]/u.test(text));

// For each claim: what it looks at, and whether that is as wanted.
const OF_ONE = {
  "to be": [(one) => one.states, (states, state) => states.includes(state)],
  "to have the text": [(one) => plain(one.widget === "editor" ? one.value : one.text), fits],
  "to have the value": [valueIn, fits],
  "to have chosen": [(one) => one.chosen ?? [valueIn(one)], (all, option) => all.some((one) => fits(one, option))],
  "to have the date": [valueIn, (text, isoDate) => daysIn(text).includes(isoDate)],
  "to have the amount": [contentOf, (text, wanted) => Math.abs(amount(text) - wanted) < 0.005001],
  "to differ from": [contentOf, (text, old) => !["", old].includes(text) && !/\b(NaN|undefined|null)\b/.test(text)],
  "to list": [(one) => one.choices.join("\n") || plain(one.text), listsEach],
};
const OF_ALL = {
  "to be at least": [({ count }) => count, (count, least) => count >= least],
  "to be at most": [({ count }) => count, (count, most) => count <= most],
  "to be sorted": [orderedTexts, isSorted],
};

/** What was seen, and whether that bears the claim out. */
function judge(found, claim, wanted, negated) {
  const [one] = found.readings;
  if (claim in OF_ONE && found.count !== 1) return { holds: false, seen: `${found.count} elements` };
  const [look, test] = OF_ONE[claim] ?? OF_ALL[claim];
  const seen = look(claim in OF_ONE ? one : found);
  const holds = test(seen, wanted) !== negated;
  return { holds, seen: !holds && one?.attributes.type === "password" ? "a password" : seen };
}

/** `entries` has a pattern for each text. */
function listsEach(text, entries) {
  return Object.entries(entries).every(([entry, pattern]) => {
    // "Partly paid" does not stand for "paid".
    const longer = Object.keys(entries).filter((other) => other !== entry && other.includes(entry));
    return pattern.test(longer.reduce((rest, other) => rest.replace(entries[other], " "), text));
  });
}

/** As dates, as amounts or as words, whichever all of them are. Texts that are all the same show no order. */
function isSorted(texts, order) {
  const rising = order === "ascending" ? texts : [...texts].reverse();
  const rises = (keys) => keys.every((key, at) => at === 0 || keys[at - 1] <= key);
  return new Set(texts).size > 1 && sortKeys(rising).some(rises);
}

function sortKeys(texts) {
  if (texts.every((text) => /\d{4}/.test(text) && daysIn(text).length)) {
    const readings = [0, -1].map((at) => texts.map((text) => daysIn(text).at(at)));
    return readings.filter((days) => days.every((day) => Number(day.split("-")[1]) <= 12));
  }
  if (texts.every((text) => /^\D{0,4}\d[\d.,\s]*\D{0,4}$/.test(text))) return [texts.map(amount)];
  const lower = texts.map((text) => text.toLowerCase());
  return [lower, lower.map((text) => text.replace(/\d+/g, (number) => number.padStart(20, "0")))];
}

/** The days that it may mean, as YYYY-MM-DD: 03/04/2027 is two. */
function daysIn(text) {
  const iso = (...parts) => parts.map((part) => String(part).padStart(2, "0")).join("-");
  const [a, b, c] = (text.match(/\d+/g) ?? []).map(Number);
  const month = MONTHS.findIndex((name) => new RegExp(`\\b${name}`, "i").test(text)) + 1;
  if (month && b !== undefined) return [iso(Math.max(a, b), month, Math.min(a, b))];
  if (c === undefined) return [];
  const year = c < 100 ? c + 2000 : c;
  return a > 31 ? [iso(a, b, c)] : [iso(year, b, a), iso(year, a, b)];
}

/** The one number in a text, or the one that has a currency: `$1,234.50` and `1.234,50 €` are the same. */
function amount(text) {
  const found = [...text.matchAll(AMOUNT)];
  const priced = found.filter((one) => one[2] || one[5]);
  const numbers = (priced.length ? priced : found).map(([, minus, , innerMinus, figures]) => {
    const decimals = /[.,](\d{1,2}|\d{4,})$|(?<=^0)[.,]\d+$/.exec(figures);
    const number = Number(`${figures.slice(0, decimals?.index).replace(/\D/g, "")}.${decimals?.[0].slice(1) ?? 0}`);
    return minus || innerMinus ? -number : number;
  });
  if (new Set(numbers).size !== 1) throw new Error(`"${text}" is not one amount`);
  return numbers[0];
}

export default ([name, ...given]) => ({ judge, amount })[name](...given);
