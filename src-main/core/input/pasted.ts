/** A line's indentation and dashes, and its key with the spaces after it. */
const LINE_START = /^[ \u00a0-]*\w+:[ \u00a0]*|^[ \u00a0]*-[ \u00a0]+|^[ \u00a0]+(?=#|$)/gm;

/** Takes out what an old Mac, a chat's code fence or a web page adds to YAML. Every line keeps its number. */
export const tidied = (text: string): string =>
  text
    .replace(/\r\n?/g, '\n')
    .replace(/^```.*/gm, '')
    .replace(LINE_START, (start) => start.replaceAll('\u00a0', ' '));
