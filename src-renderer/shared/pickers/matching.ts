import type { pinyin } from 'pinyin-pro';

/** Whether a name answers to what was typed. */
export type Matcher = (name: string, typed: string) => boolean;

export const normalise = (typed: string): string => typed.normalize('NFKC').toLowerCase().replace(/\s+/g, '');

export const byText: Matcher = (name, typed) => normalise(name).includes(typed);

/** Also by pinyin from the start of any syllable, in full (`zhangw`, `wei`) or by initials (`zw`). */
export function byPinyin(spell: typeof pinyin, kind: 'people' | 'units'): Matcher {
  const spellings = new Map<string, string>();
  function spellingsOf(name: string): string {
    const surname = kind === 'people' ? 'head' : 'off';
    const syllables = spell(name, { type: 'array', toneType: 'none', v: true, surname }).map(normalise);
    const initials = syllables.map((syllable) => syllable.charAt(0));
    const tails = syllables.flatMap((_, start) => [syllables.slice(start).join(''), initials.slice(start).join('')]);
    const joined = ` ${tails.join(' ')}`;
    spellings.set(name, joined);
    return joined;
  }
  return (name, typed) => byText(name, typed) || (spellings.get(name) ?? spellingsOf(name)).includes(` ${typed}`);
}
