import { Alert, Button } from 'antd';
import { type ReactNode, useMemo } from 'react';
import type { Flow } from '../../../src-main/core/flow/flow.ts';
import { documentAsOf } from '../../../src-main/core/view/as-of.ts';
import type { DocumentView, HeldItem } from '../../../src-main/core/view/types.ts';
import { Attachments, WithEditableAttachments } from '../../form/Attachments.tsx';
import { DocumentForm } from '../../form/DocumentForm.tsx';
import { type Draft, useFormContent } from '../../form/useDraft.ts';
import { useDirectory, useNames } from '../../shared/directory.ts';
import { bringIntoView } from '../../shared/focus.ts';
import { SecrecyTag, UrgencyTag } from '../../shared/tags.tsx';
import { useTime } from '../../shared/time.ts';
import { useT } from '../strings.ts';
import { useTitle } from '../useTitle.ts';

interface PaperProps {
  view: DocumentView;
  flow: Flow;
}

function Sheet({ view, flow, children }: PaperProps & { children: ReactNode }) {
  const t = useT();
  const names = useNames();
  const directory = useDirectory();
  const time = useTime();
  const title = useTitle();
  const facts = [
    names.person(view.starter),
    names.post(directory.postOf({ person: view.starter, post: view.starterPost })),
    time.dateTime(view.startedAt),
    view.businessKey && `${t('heading.businessKey')} ${view.businessKey}`,
  ];
  return (
    <article className="lz-panel document-paper">
      <div className="document-letterhead">
        <strong>{flow.name}</strong>
        <UrgencyTag urgency={view.urgency} />
        <SecrecyTag secrecy={view.secrecy} />
        <span className="document-number">{view.documentNumber}</span>
      </div>
      <h2>{title(view.access === 'outline' ? null : view.title)}</h2>
      <div className="document-facts">{facts.filter(Boolean).join(' · ')}</div>
      {view.access !== 'outline' && children}
    </article>
  );
}

/** `files` says what its holder may do with the attachments; anyone else only reads. */
export function Paper({ view, flow, draft, files }: PaperProps & { draft: Draft; files?: HeldItem['files'] }) {
  const form = <DocumentForm flow={flow} content={draft} draft={draft} />;
  return (
    <Sheet view={view} flow={flow}>
      {files ? (
        <WithEditableAttachments view={view} rights={files} draft={draft}>
          {form}
        </WithEditableAttachments>
      ) : (
        <>
          {form}
          <Attachments view={view} />
        </>
      )}
    </Sheet>
  );
}

export function PastPaper({ view, flow, step, onBack }: PaperProps & { step: number; onBack(): void }) {
  const t = useT();
  const time = useTime();
  const past = useMemo(() => ({ ...view, documentNumber: undefined, ...documentAsOf(view, step) }), [view, step]);
  const content = useFormContent(flow, past, past.fields);
  const at = view.log.find((entry) => entry.step === step)?.at ?? view.startedAt;
  return (
    <>
      <Alert
        ref={bringIntoView}
        key={step}
        type="info"
        showIcon
        title={t('notice.asOf', { step, time: time.dateTime(at) })}
        action={
          <Button size="small" onClick={onBack}>
            {t('notice.current')}
          </Button>
        }
      />
      <Sheet view={past} flow={flow}>
        <DocumentForm flow={flow} content={content} />
        <Attachments view={past} />
      </Sheet>
    </>
  );
}
