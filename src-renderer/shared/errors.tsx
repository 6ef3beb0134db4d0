import { ORPCError } from '@orpc/client';
import { Alert, App } from 'antd';
import type { Words } from '../../src-main/core/words.ts';
import { bringIntoView } from './focus.ts';
import { useLanguage } from './preferences.ts';
import { useCommon } from './strings.ts';

export interface Problem {
  field?: string;
  row?: number;
  column?: string;
  file?: string;
  line?: number;
  message: Words;
}

function dataOf(error: unknown): { words?: Words; problems?: Problem[] } {
  return (error instanceof ORPCError && error.data) || {};
}

export const problemsOf = (error: unknown): Problem[] => dataOf(error).problems ?? [];

export function useErrorText(): (error: unknown) => string {
  const language = useLanguage();
  return (error) => dataOf(error).words?.[language] ?? (error instanceof Error ? error.message : String(error));
}

/** Why an attempt at a queued command, an effect or a notice failed. */
export function useAttemptError() {
  const language = useLanguage();
  const common = useCommon();
  return ({ error, errorZh }: { error?: string | null; errorZh?: string | null } = {}) => {
    if (!error) return undefined;
    // Only what the product itself worded, or recognised, has a Chinese form.
    if (!errorZh) return common('systemSaid', { said: error });
    return language === 'zh' ? errorZh : error;
  };
}

/** For a failure that has no place on the screen: fits a mutation's `onError`. */
export function useShowError(): (error: unknown) => void {
  const { notification } = App.useApp();
  const common = useCommon();
  const errorText = useErrorText();
  return (error) => notification.error({ title: common('failed'), description: errorText(error), duration: 8 });
}

/** The failure, with each of its problems that the message does not already tell. Draws nothing without one. */
export function ErrorAlert({ error }: { error: unknown }) {
  const language = useLanguage();
  const errorText = useErrorText();
  if (!error) return null;
  const text = errorText(error);
  const lines = problemsOf(error)
    .filter(({ message }) => !text.includes(message[language]))
    .map(({ file, line, message }) => [[file, line].filter(Boolean).join(':'), message[language]].join(' ').trim());
  return (
    <Alert
      ref={bringIntoView}
      type="error"
      showIcon
      title={<span className="lz-prose">{text}</span>}
      description={lines.length > 0 ? <div className="lz-prose lz-problems">{lines.join('\n')}</div> : undefined}
    />
  );
}
