import { ledInChinese } from './foreign-errors.ts';

export type Language = 'zh' | 'en';

/** A sentence for people, in both languages of the product. */
export type Words = Record<Language, string>;

/** A failure that people are shown in their own language. */
export class WordedError extends Error {
  readonly words: Words;

  constructor(en: string, zh: string) {
    super(en);
    this.words = { en, zh };
  }
}

/** What the system or a library said has no translation: the Chinese can only name its cause first. */
export function wordsOf(error: unknown): Words {
  if (error instanceof Error && 'words' in error) return error.words as Words;
  const said = error instanceof Error ? error.message : String(error);
  return { en: said, zh: ledInChinese(said) };
}

/** The same failure, with words before it that say whose it is. */
export function prefixed(en: string, zh: string, error: unknown): WordedError {
  const cause = wordsOf(error);
  return new WordedError(en + cause.en, zh + cause.zh);
}
