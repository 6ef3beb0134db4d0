import { useMemo } from 'react';
import type { Flow } from '../../../src-main/core/flow/flow.ts';
import type { DocumentView, HeldItem } from '../../../src-main/core/view/types.ts';
import { DocumentForm } from '../../form/DocumentForm.tsx';
import { useDraft } from '../../form/useDraft.ts';
import { FormDialog } from '../../shared/FormDialog.tsx';
import { useT } from '../strings.ts';

interface FieldsDialogProps {
  title: string;
  okText: string;
  view: DocumentView;
  flow: Flow;
  /** The fields that can be written; by default all that have no formula. */
  keys?: string[];
  /** Given those that were changed, if any. */
  onSave(fields: Record<string, unknown> | undefined): Promise<unknown>;
  onClose(): void;
}

const NO_FILES = { files: { changeable: [], kinds: [], required: [] } };

/** A document's form for someone who holds no work item: an extension, or an admin. */
export function FieldsDialog({ view, flow, keys, onSave, ...dialog }: FieldsDialogProps) {
  const t = useT();
  const writer = useMemo((): HeldItem => {
    const editable = keys ?? flow.fields.filter(({ formula }) => !formula).map(({ key }) => key);
    return {
      id: '',
      number: 0,
      instance: view.id,
      person: '',
      status: '',
      since: 0,
      editable,
      required: [],
      ...NO_FILES,
    };
  }, [keys, flow, view.id]);
  const draft = useDraft(flow, view, writer);
  const shown = draft.shown.intersection(new Set(writer.editable));
  const { fields = {} } = draft.changes;
  return (
    <FormDialog
      {...dialog}
      width={620}
      initial={{}}
      onSave={() => onSave(Object.keys(fields).length > 0 ? fields : undefined)}
    >
      {shown.size === 0 && <p className="lz-soft">{t('answer.noFields')}</p>}
      <DocumentForm flow={flow} content={{ ...draft, shown }} draft={draft} />
    </FormDialog>
  );
}
