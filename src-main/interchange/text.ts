import { decode } from 'iconv-lite';
import { detect } from 'jschardet';

/** What Chinese and Western offices save. Given every encoding, a short GBK file can pass for Greek. */
const detectEncodings = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32', 'gb18030', 'windows-1252'];

/** The text of a file that a user saved, without its byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  return decode(bytes, detect(bytes, { detectEncodings }).encoding?.replace(/-sig$/i, '') ?? 'utf-8');
}
