import type { ProofOptions } from '../core/proof/types.ts';
import { note } from './output.ts';

const EVERY_MS = 2_000;

export function searchProgress(file: string): ProofOptions {
  let noted = performance.now();
  return {
    onProgress({ states, waiting }) {
      if (performance.now() - noted >= EVERY_MS) {
        noted = performance.now();
        note(`${file}: tried ${states} states, ${waiting} waiting…`);
      }
      return true;
    },
  };
}
