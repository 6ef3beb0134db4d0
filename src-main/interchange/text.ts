import { decodeBuffer } from 'encoding-sniffer';
import { detectAll } from 'jschardet';

/** Any bytes are Windows-1252, which outscores GBK in a file of mostly English keys, so it is only the default. */
const WESTERN = 'Windows-1252';

/** What Chinese and Western offices save. Given every encoding, a short GBK file can pass for Greek. */
const detectEncodings = ['utf-8', 'gb18030', WESTERN];

/** The text of a file that a user saved. A byte-order mark or an XML declaration decides, where there is one. */
export function decodeText(bytes: Uint8Array): string {
  // The detector reads only the beginning of what it is given, and ASCII tells it nothing.
  const telling = bytes.subarray(bytes.findIndex((byte) => byte > 127));
  const best = detectAll(telling, { detectEncodings, minimumThreshold: 0 }).find(
    ({ encoding }) => encoding !== WESTERN,
  );
  return decodeBuffer(Buffer.from(bytes), { defaultEncoding: best?.encoding ?? WESTERN });
}
