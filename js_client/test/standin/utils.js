// `foundry.utils`, and the strictness that the whole stand-in rests on.

/** Fails loudly, even if the caller catches the error: the tests fail on anything in the console. */
export function fault(message) {
  console.error(`Foundry stand-in: ${message}`);
  throw new Error(message);
}

const PROBED = ["then", "toJSON"];

/** Makes reading anything that `object` lacks a fault. */
export function strict(name, object) {
  return new Proxy(object, {
    get(target, key, receiver) {
      if (typeof key === "symbol" || key in target || PROBED.includes(key))
        return Reflect.get(target, key, receiver);
      return fault(`${name}.${key} is not modelled`);
    },
  });
}

const isPlain = (value) => value?.constructor === Object;

export function getProperty(object, path) {
  const step = (found, key) => (found && typeof found === "object" && key in found ? found[key] : undefined);
  return path.split(".").reduce(step, object);
}

/** Dotted keys become nested ones. */
export function expandObject(object) {
  const expanded = {};
  for (const [path, value] of Object.entries(object)) {
    const inner = isPlain(value) ? expandObject(value) : value;
    mergeObject(
      expanded,
      path.split(".").reduceRight((nested, key) => ({ [key]: nested }), inner),
    );
  }
  return expanded;
}

export function flattenObject(object) {
  const entries = Object.entries(object).flatMap(([key, value]) =>
    isPlain(value)
      ? Object.entries(flattenObject(value)).map(([path, leaf]) => [`${key}.${path}`, leaf])
      : [[key, value]],
  );
  return Object.fromEntries(entries);
}

export function mergeObject(original, other) {
  for (const [key, value] of Object.entries(other)) {
    if (isPlain(value) && isPlain(original[key])) mergeObject(original[key], value);
    else original[key] = value;
  }
  return original;
}

export function diffObject(original, other) {
  const changed = Object.entries(other).flatMap(([key, value]) => {
    if (!isPlain(value) || !isPlain(original[key])) {
      return JSON.stringify(value) === JSON.stringify(original[key]) ? [] : [[key, value]];
    }
    const inner = diffObject(original[key], value);
    return Object.keys(inner).length ? [[key, inner]] : [];
  });
  return Object.fromEntries(changed);
}

export const escapeHTML = (text) => String(text).replace(/[&<>"']/g, (found) => `&#${found.charCodeAt(0)};`);

export const randomID = () =>
  Array.from({ length: 16 }, () => Math.floor(Math.random() * 36).toString(36)).join("");
