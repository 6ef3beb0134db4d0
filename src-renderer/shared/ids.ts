/** Not `randomUUID`, which a browser withholds from a console served over plain HTTP. */
export const newId = (): string => crypto.getRandomValues(new Uint8Array(16)).toHex();
