/** What the two charts share. */

/**
 * A chance in words. Only the certain reads as 100%, and only the impossible as 0%.
 * @param {number} chance From 0 to 1.
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.001) return "<0.1%";
  if (chance > 0.999 && chance < 1) return ">99.9%";
  return `${Number((chance * 100).toFixed(1))}%`;
}

/**
 * A share of the chart as an SVG length, which lets a chart stretch while its text keeps its size.
 * @param {number} share From 0 to 1.
 */
export function along(share) {
  return `${(share * 100).toFixed(2)}%`;
}
