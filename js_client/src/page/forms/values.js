/**
 * Typed text to and from the values of the wire. Text that is not of the field's type is sent as it stands:
 * the server's error then names the field and the mend, and the page never guesses.
 */

/** @param {string} text */
function readNumber(text) {
  const plain = text.replace(/^[−–]/, "-");
  return /^[+-]?\d{1,15}(\.00?)?$/.test(plain) ? Number(plain) : text;
}

/** @param {string} text */
function readTexts(text) {
  return text
    .split(/[,;]/)
    .map((part) => part.trim())
    .filter(Boolean);
}

/** @param {string} word One number, or a range such as `18-20`. */
function readRange(word) {
  const [first, last] = /^(\d\d?)[-–](\d\d?)$/.exec(word)?.slice(1).map(Number) ?? [];
  return first < last ? Array.from({ length: last - first + 1 }, (_, at) => first + at) : [readNumber(word)];
}

/** @param {string} text Such as `6, 5 4` or `19/20`. */
function readNumbers(text) {
  return text
    .split(/[\s,;/]+/)
    .filter(Boolean)
    .flatMap(readRange);
}

/** @param {string} text One number, or pairs such as `chest 30, head: 10`. */
function readNumberMap(text) {
  const pairs = [...text.matchAll(/(\p{L}[^\d,;:=+−-]*?)[\s:=]*(\d+)[\s,;]*/guy)];
  const map = new Map(pairs.map(([, name, number]) => [name, Number(number)]));
  const whole = pairs.map(([all]) => all).join("") === text && map.size === pairs.length;
  return whole ? Object.fromEntries(map) : readNumber(text);
}

/** @type {Record<string, (text: string) => unknown>} */
const READERS = {
  number: readNumber,
  damage: readNumber,
  numbers: readNumbers,
  texts: readTexts,
  number_map: readNumberMap,
};

/**
 * @param {string} type A field definition's type.
 * @param {string} text
 * @returns {unknown} Undefined for an empty box.
 */
export function readValue(type, text) {
  const trimmed = text.trim();
  return trimmed ? (READERS[type] ?? String)(trimmed) : undefined;
}

/**
 * @param {unknown} value
 * @returns {string} What `readValue` reads back as the same value.
 */
export function writeValue(value) {
  if (value === undefined || value === null) return "";
  if (Array.isArray(value)) return value.join(", ");
  if (typeof value !== "object") return String(value);
  return writeValue(Object.entries(value).map((pair) => pair.join(" ")));
}

/** @param {string} name Such as `heavy_armor`, or initials such as `pc`. */
export function inWords(name) {
  if (name.length === 2 && !["no", "on", "up"].includes(name)) return name.toUpperCase();
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/**
 * What the GM changed in a form, so that saving it keeps what someone else changed meanwhile.
 * @param {Record<string, unknown>} before
 * @param {Record<string, unknown>} after
 * @returns {Record<string, unknown>} Null stands for a value that was emptied.
 */
export function changes(before, after) {
  const names = Object.keys({ ...before, ...after });
  const changed = names.filter((name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]));
  return Object.fromEntries(changed.map((name) => [name, after[name] ?? null]));
}
