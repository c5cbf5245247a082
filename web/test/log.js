// Things that arrive one by one, and waiting for them.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** Only a guard against hanging: software rendering can be very slow. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

/** Gives the first truthy result of `look`, and runs `meanwhile` between looks. */
export async function until(what, look, meanwhile = () => sleep(10)) {
  for (const started = Date.now(); Date.now() - started < PATIENCE_MS; await meanwhile()) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`never saw ${what()}`);
}

export class Log {
  all = [];
  #read = 0;

  get last() {
    return this.all.at(-1);
  }

  /** Gives the first truthy result of `pick` among the entries after the last one that was waited for. */
  next(pick, meanwhile) {
    const look = () => {
      while (this.#read < this.all.length) {
        const found = pick(this.all[this.#read++]);
        if (found) return found;
      }
    };
    return until(() => `${pick}; the last was ${JSON.stringify(this.last)}`, look, meanwhile);
  }
}
