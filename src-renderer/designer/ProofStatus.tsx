import { LoadingOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useEffect, useEffectEvent, useMemo } from 'react';
import type { FlowFile } from '../../src-main/core/flow/schema.ts';
import type { Proof } from '../../src-main/core/proof/types.ts';
import { useProofInput } from '../stepper/proof/useProofInput.ts';
import { useSearch } from '../stepper/proof/useSearch.ts';
import { useT } from './strings.ts';

const PAUSE_MS = 700;

export interface Proved extends Proof {
  design: FlowFile;
}

interface ProofStatusProps {
  /** It is searched once, so a changed design needs this drawn afresh. */
  design: FlowFile;
  onProved(proved: Proved): void;
}

/** Searches a design's routes after a pause, and says how far that got. */
export function ProofStatus({ design, onProved }: ProofStatusProps) {
  const t = useT();
  const input = useProofInput(design);
  const { search, start, cancel } = useSearch('prove');
  const prove = () => input && start(input, (proof) => onProved({ ...proof, design }));
  const proveLatest = useEffectEvent(prove);
  useEffect(() => {
    if (!input) return;
    const timer = setTimeout(() => proveLatest(), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [input]);

  const [tone, text] = useMemo(() => {
    switch (search.status) {
      case 'idle':
        return ['neutral', t('proof.waiting')];
      case 'running':
        return ['neutral', t('proof.running', { ...search.progress })];
      case 'cancelled':
        return ['warning', t('proof.cancelled')];
      case 'failed':
        return ['danger', t('proof.failed', { cause: search.error.message })];
      default: {
        const { searched, exhaustive, states } = search.result;
        if (!searched) return ['neutral', t('proof.blocked')];
        if (!exhaustive) return ['warning', t('proof.cutOff', { states })];
        return ['neutral', t(input?.directory ? 'proof.exhaustive' : 'proof.unstaffed', { states })];
      }
    }
  }, [search, input, t]);
  const running = search.status === 'running';

  return (
    <>
      {running && <LoadingOutlined aria-hidden />}
      <output aria-label={t('proof.label')} aria-live={running ? 'off' : 'polite'} data-tone={tone} title={text}>
        {text}
      </output>
      {(running || search.status === 'cancelled' || search.status === 'failed') && (
        <Button type="link" size="small" onClick={running ? cancel : prove}>
          {t(running ? 'proof.cancel' : 'proof.again')}
        </Button>
      )}
    </>
  );
}
