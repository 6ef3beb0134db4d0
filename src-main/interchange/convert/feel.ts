export const TRUE = 'true';
export const FALSE = 'false';

export const quote = (text: string): string => JSON.stringify(text);

const withoutStrings = (feel: string) => feel.replace(/"(?:[^"\\]|\\.)*"/g, '""');

export const mentions = (feel: string, name: string): boolean =>
  withoutStrings(feel)
    .split(/[^\p{L}\p{N}_]+/u)
    .includes(name);

function joined(parts: readonly string[], word: string, neutral: string, decisive: string): string {
  const left = [...new Set(parts)].filter((part) => part !== neutral);
  if (left.includes(decisive)) return decisive;
  if (left.length < 2) return left[0] ?? neutral;
  const bindsLooser = word === 'and' ? /\b(or|if)\b/ : /\bif\b/;
  return left.map((part) => (bindsLooser.test(withoutStrings(part)) ? `(${part})` : part)).join(` ${word} `);
}

export const allOf = (parts: readonly string[]): string => joined(parts, 'and', TRUE, FALSE);
export const anyOf = (parts: readonly string[]): string => joined(parts, 'or', FALSE, TRUE);

export function not(feel: string): string {
  if (feel === TRUE || feel === FALSE) return String(feel === FALSE);
  const simple = /^([\p{L}\p{N}_.]+) (!?=) ("[^"]*"|[\p{L}\p{N}_.]+)$/u.exec(feel);
  return simple ? `${simple[1]} ${simple[2] === '=' ? '!=' : '='} ${simple[3]}` : `not(${feel})`;
}

/** As a disposal's `when`. */
export const unlessTrue = (feel: string): string | undefined => (feel === TRUE ? undefined : feel);
