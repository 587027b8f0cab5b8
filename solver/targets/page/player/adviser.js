// The page's end of the worker. A new question ends the one before, which is then never answered.

/** @import { Advice, Pack, Program, Search } from "./pack.d.ts" */

export class Adviser {
  /** @type {Worker | null} */
  #worker = null;
  #isBusy = false;
  #address;
  #rules;

  /** @param {Pack} pack @param {Program} program */
  constructor(pack, program) {
    const needed = [program.code, ...program.inputs].filter((number) => number !== null);
    this.#rules = { program, blobs: Object.fromEntries(needed.map((number) => [number, pack.blobs[number]])) };
    this.#address = URL.createObjectURL(new Blob([pack.worker], { type: "text/javascript" }));
  }

  /** @param {number[]} path @param {number} seconds @param {Search} search @returns {Promise<Advice>} */
  ask(path, seconds, search) {
    this.cancel();
    const worker = (this.#worker ??= new Worker(this.#address));
    this.#isBusy = true;
    worker.postMessage({ ...this.#rules, path, seconds, search });
    return new Promise((resolve) => {
      worker.onerror = () => resolve(null);
      worker.onmessage = ({ data }) => {
        if (worker !== this.#worker) return;
        this.#isBusy = false;
        resolve(data);
      };
    });
  }

  cancel() {
    if (!this.#isBusy) return;
    this.#worker?.terminate();
    [this.#worker, this.#isBusy] = [null, false];
  }

  close() {
    this.#isBusy = true;
    this.cancel();
    URL.revokeObjectURL(this.#address);
  }
}
