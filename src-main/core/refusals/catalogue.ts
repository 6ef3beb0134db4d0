/** Refusal codes to their sentences, English then Chinese. Each says what to do. A code is never respelled. */
export type Catalogue = Record<string, (...details: never[]) => readonly [en: string, zh: string]>;
