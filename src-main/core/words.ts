export type Language = 'zh' | 'en';

/** A sentence for people, in both languages of the product. */
export type Words = Record<Language, string>;
