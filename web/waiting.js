// Promises of time passing.

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Rejects with `reason` if `promise` takes too long.
 * @template T
 * @param {Promise<T>} promise
 * @param {number} seconds
 * @param {string} reason
 * @returns {Promise<T>}
 */
export function within(promise, seconds, reason) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, 1000 * seconds, new Error(reason));
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** A promise with its controls, whose rejection need not be handled. */
export class Pending {
  settled = false;
  /** @type {(error?: Error) => void} */
  settle = () => {};
  /** @type {Promise<void>} */
  promise = new Promise((resolve, reject) => {
    this.settle = (error) => {
      this.settled = true;
      if (error) reject(error);
      else resolve();
    };
  });

  constructor() {
    this.promise.catch(() => {});
  }
}
