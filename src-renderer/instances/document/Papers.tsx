import { Alert } from 'antd';
import type { Mail } from '../../../src-main/core/decision.ts';
import type { Desk } from '../actions/useActing.ts';
import { useT } from '../strings.ts';
import { MailNotice } from './MailNotice.tsx';
import { Notices } from './Notices.tsx';
import { Paper, PastPaper } from './Paper.tsx';

interface PapersProps {
  desk: Desk;
  unread: readonly Mail[];
  /** The earlier step to show the document at. */
  step?: number;
  onBack(): void;
}

/** The document, under what its reader must know. */
export function Papers({ desk, unread, step, onBack }: PapersProps) {
  const t = useT();
  const { view, flow, draft, item } = desk;
  return (
    <>
      {unread.map((mail) => (
        <MailNotice key={mail.id} desk={desk} mail={mail} />
      ))}
      <Notices desk={desk} />
      {step === undefined ? (
        <Paper view={view} flow={flow} draft={draft} files={item?.files} />
      ) : (
        <PastPaper view={view} flow={flow} step={step} onBack={onBack} />
      )}
      {view.access !== 'full' && <Alert type="info" role="note" showIcon title={t(`access.${view.access}`)} />}
    </>
  );
}
