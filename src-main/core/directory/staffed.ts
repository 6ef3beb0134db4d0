import type { DirectoryData } from './schema.ts';

/** Nothing for a directory that is empty or holds only a workspace's owner: handler rules cannot be judged by it. */
export const staffed = (directory: DirectoryData): DirectoryData | undefined =>
  directory.people.length > 1 ? directory : undefined;
