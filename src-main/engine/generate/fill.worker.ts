import { type MessagePort, parentPort } from 'node:worker_threads';
import { type Words, wordsOf } from '../../core/words.ts';
import { fillTemplate, type Tags } from './fill.ts';

export interface Order {
  template: Uint8Array;
  tags?: Tags;
}

export interface Filled {
  bytes?: Uint8Array;
  error?: Words;
}

const port = parentPort as MessagePort;

port.on('message', ({ template, tags }: Order) => {
  try {
    port.postMessage({ bytes: fillTemplate(template, tags) } satisfies Filled);
  } catch (error) {
    port.postMessage({ error: wordsOf(error) } satisfies Filled);
  }
});
