import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { Field } from '../../src-main/core/fields/schema.ts';
import type { Status, StatusOf } from '../../src-main/core/flow/schema.ts';
import { api } from '../shared/api.ts';
import { useCommon } from '../shared/strings.ts';
import { useT } from './strings.ts';
import { useRuleText } from './useRuleText.ts';

/** The line under a status's name: who acts there, or what it does. */
export function useCaption(fields: readonly Field[] | undefined): (status: Status) => string {
  const t = useT();
  const common = useCommon();
  const ruleText = useRuleText(fields);
  const flows = useQuery(api.flows.list.queryOptions()).data;
  return useMemo(() => {
    const waitText = ({ wait = 'all' }: StatusOf<'join'>) => {
      if (typeof wait === 'number') return t('caption.count', { count: wait });
      return t(`caption.${typeof wait === 'string' ? wait : 'when'}`);
    };
    const taskText = ({ mode = 'any', handlers }: StatusOf<'task'>) => {
      const who = handlers ? ruleText(handlers) : t('caption.unassigned');
      return mode === 'any' ? who : `${common(`mode.${mode}`)} · ${who}`;
    };
    const endText = ({ distribute, archive = true }: StatusOf<'end'>) =>
      [distribute && t('caption.distribute'), t(archive ? 'caption.archive' : 'caption.keep')]
        .filter(Boolean)
        .join(' · ');

    return (status) => {
      switch (status.kind) {
        case 'start':
          return status.starters ? ruleText(status.starters) : t('caption.anyone');
        case 'auto':
          if (!status.call) return t('caption.auto');
          return t('caption.call', { name: typeof status.call === 'string' ? status.call : status.call.name });
        case 'split':
          return t(status.each ? 'caption.each' : 'caption.parallel');
        case 'join':
          return waitText(status);
        case 'subflow':
        case 'handoff':
          return `${t(`kind.${status.kind}`)} · ${flows?.find(({ key }) => key === status.flow)?.name ?? (status.flow || '?')}`;
        case 'end':
          return endText(status);
        default:
          return taskText(status);
      }
    };
  }, [t, common, ruleText, flows]);
}
