// Summing up and writing timings.

/** @typedef {string[][]} Table the head, then the rows */

/**
 * @param {number[]} values
 * @param {number} share
 * @returns {number}
 */
export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];
}

/**
 * @param {number[]} values
 * @returns {number}
 */
export function median(values) {
  return quantile(values, 0.5);
}

/**
 * @param {number} value
 * @returns {string}
 */
export function figure(value) {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

/**
 * @param {number} milliseconds
 * @returns {string}
 */
export function ms(milliseconds) {
  return `${figure(milliseconds)} ms`;
}
