import { Notification } from 'electron';
import type { ShellWords } from './words.ts';

/** Keeps one notification for a window, which counts the dead letters since it was last clicked or dismissed. */
export function deadLetterNotifier(words: () => ShellWords, onClick: () => void) {
  let shown: Notification | undefined;
  let unseen = 0;
  return (count: number, workspace = ''): void => {
    shown?.removeAllListeners().close();
    unseen += count;
    shown = new Notification({
      title: `${words().newDeadLetters}${unseen}`,
      body: `${workspace}\n${words().seeQueues}`,
    });
    shown.on('close', () => {
      unseen = 0;
    });
    shown.on('click', () => {
      unseen = 0;
      onClick();
    });
    shown.show();
  };
}
