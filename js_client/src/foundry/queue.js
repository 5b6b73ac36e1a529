let last = Promise.resolve();

/**
 * Runs the module's writes to Foundry one after another, so that each sees what the one before it did.
 * @param {() => Promise<unknown>} write
 */
export function inTurn(write) {
  last = last.then(write).then(
    () => {},
    (error) => console.error("vttbridge could not write to Foundry.", error),
  );
}
