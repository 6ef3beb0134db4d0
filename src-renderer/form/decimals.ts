const DECIMAL = /^-?(\d+|\d{1,3}(,\d{3})+)?(\.\d*)?$/;
const EXACT_DIGITS = 15;

/**
 * A number as people type or paste it: full-width digits, a yuan sign, thousands separators. Anything else stays the
 * text that it was, for the form to point at, and is never rounded or guessed.
 */
export function readDecimal(typed: string): number | string | null {
  const text = typed
    .normalize('NFKC')
    .replaceAll('。', '.')
    .replace(/^\s*¥|元\s*$/g, '')
    .trim();
  if (text === '') return null;
  const digits = text.replace(/\D/g, '').length;
  return DECIMAL.test(text) && digits > 0 && digits <= EXACT_DIGITS ? Number(text.replaceAll(',', '')) + 0 : typed;
}

const FORMATS = {
  money: new Intl.NumberFormat('en', { minimumFractionDigits: 2, maximumFractionDigits: 20 }),
  number: new Intl.NumberFormat('en', { maximumFractionDigits: 20, useGrouping: false }),
};

export const writeDecimal = (type: 'money' | 'number', value: unknown): string =>
  typeof value === 'number' ? FORMATS[type].format(value) : String(value ?? '');
