import type { ProofOptions } from '../core/proof/types.ts';
import { note } from './output.ts';

const EVERY_MS = 2_000;

/** Says nothing until the work has lasted a while, and then only now and then. */
export function progressNotes(): (text: string) => void {
  let noted = performance.now();
  return (text) => {
    if (performance.now() - noted < EVERY_MS) return;
    noted = performance.now();
    note(text);
  };
}

export function searchProgress(file: string): ProofOptions {
  const tell = progressNotes();
  return {
    onProgress({ states, waiting }) {
      tell(`${file}: tried ${states} states, ${waiting} waiting…`);
      return true;
    },
  };
}
