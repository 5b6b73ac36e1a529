/** What this browser keeps between visits. Where it is set to block storage, the page works and forgets. */

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`vttbridge.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {string | undefined} value Undefined forgets it.
 */
export function remember(name, value) {
  try {
    if (value === undefined) localStorage.removeItem(`vttbridge.${name}`);
    else localStorage.setItem(`vttbridge.${name}`, value);
  } catch {
    // Nothing is lost but the convenience.
  }
}
