import { decode } from 'iconv-lite';
import { detectAll } from 'jschardet';

const WESTERN = 'Windows-1252';

/** What Chinese and Western offices save. Given every encoding, a short GBK file can pass for Greek. */
const detectEncodings = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32', 'gb18030', WESTERN];

/** The text of a file that a user saved, without its byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  // Any bytes are Windows-1252, and it outscores GBK in a file of mostly English keys, so it comes last.
  const best = detectAll(bytes, { detectEncodings, minimumThreshold: 0 }).find(({ encoding }) => encoding !== WESTERN);
  return decode(bytes, best?.encoding?.replace(/-sig$/i, '') ?? WESTERN);
}
