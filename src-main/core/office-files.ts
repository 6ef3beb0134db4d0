/** A copy is read back whole. */
const LARGEST = 200 * 1024 * 1024;

/** Whether the desktop app hands the file to Word, WPS or the like. No program, script or macro-enabled format is. */
export const opensInOffice = ({ name, size }: { name: string; size: number }): boolean =>
  size <= LARGEST && /\.(docx?|xlsx?|pptx?|wps|et|dps|od[tsp])$/i.test(name);
