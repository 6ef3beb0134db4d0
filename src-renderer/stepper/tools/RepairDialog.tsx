import { useState } from 'react';
import type { Command, REPAIRS } from '../../../src-main/core/command.ts';
import type { DocumentView } from '../../../src-main/core/view/types.ts';
import { repairOf, type Values } from '../../operations/repair/commands.ts';
import { type Migration, MigrationInputs } from '../../operations/repair/MigrationInputs.tsx';
import { RepairInputs } from '../../operations/repair/RepairInputs.tsx';
import { Dialog } from '../../shared/Dialog.tsx';
import { FormDialog } from '../../shared/FormDialog.tsx';
import { useCommon } from '../../shared/strings.ts';
import { useStepping } from '../sandbox/store.ts';
import { useT } from '../strings.ts';
import { FieldsDialog } from './FieldsDialog.tsx';

export type Repair = (typeof REPAIRS)[number];

interface Asking {
  view: DocumentView;
  title: string;
  okText: string;
  onSave(choices: Partial<Command>): Promise<unknown>;
  onClose(): void;
}

/** One of an admin's repairs, made as the actor if they are an admin, and otherwise as the sandbox's first. */
export function RepairDialog({ action, id, onClose }: { action: Repair; id: string; onClose(): void }) {
  const t = useT();
  const common = useCommon();
  const { sandbox, stage, actor, submit } = useStepping();
  const view = sandbox.view(id);
  const flow = view && sandbox.flowOf(view);
  if (!view || !flow) return null;

  const { admins } = stage.setup;
  const admin = admins.includes(actor) ? actor : (admins[0] ?? actor);
  const title = common(`action.${action}`);
  const onSave: Asking['onSave'] = (choices) =>
    submit({ ...choices, id: action, action, actor: admin, instance: id, opinion: t('repair.reason') });
  const asking = { view, title, okText: title, onSave, onClose };

  if (action === 'edit') return <FieldsDialog {...asking} flow={flow} onSave={(fields) => onSave({ fields })} />;
  return action === 'migrate' ? <Migrate {...asking} /> : <Mend {...asking} action={action} />;
}

function Mend({ action, view, onSave, ...dialog }: Asking & { action: Exclude<Repair, 'edit' | 'migrate'> }) {
  const t = useT();
  const { sandbox } = useStepping();
  const [values, setValues] = useState<Values>({ from: view.todo[0]?.person });
  async function save() {
    const repair = repairOf(action, { instance: view.id }, values);
    if (!repair) throw new Error(t('repair.incomplete'));
    await onSave(repair);
  }
  return (
    <FormDialog {...dialog} atTop width={460} initial={{}} onSave={save}>
      <RepairInputs
        action={action}
        flow={sandbox.flowOf(view)}
        values={values}
        set={(change) => setValues({ ...values, ...change })}
      />
    </FormDialog>
  );
}

function Migrate({ view, onSave, ...dialog }: Asking) {
  const t = useT();
  const { sandbox } = useStepping();
  const latest = sandbox.workspace.world().flow(view.flow)?.version ?? 1;
  const versions = Array.from({ length: latest }, (_, index) => latest - index).filter((one) => one !== view.version);
  const [migration, setMigration] = useState<Migration>({ version: versions[0] ?? latest, statuses: {} });
  if (versions.length === 0) {
    return (
      <Dialog title={dialog.title} footer={null} onCancel={dialog.onClose}>
        <span className="lz-soft">{t('repair.oneVersion')}</span>
      </Dialog>
    );
  }
  return (
    <FormDialog {...dialog} width={520} initial={{}} onSave={() => onSave(migration)}>
      <MigrationInputs
        from={sandbox.flowOf(view)}
        to={sandbox.flowOf({ flow: view.flow, version: migration.version })}
        versions={versions}
        waitingAt={(key) => (view.places.some(({ status }) => status === key) ? 1 : undefined)}
        value={migration}
        onChange={setMigration}
      />
    </FormDialog>
  );
}
