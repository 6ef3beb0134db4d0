import { type SelfTest, selfTest } from '../store/self-test.ts';
import { withServer } from '../store/server-workspace.ts';
import { addressOf } from '../store/workspace.ts';

export { type MoveProgress, moveToServer } from '../engine/move.ts';

/** Throws `WorkspaceError` if the URL is bad or the server cannot be reached. */
export const testServer = async (url: string): Promise<SelfTest> => withServer(addressOf(url), selfTest);
