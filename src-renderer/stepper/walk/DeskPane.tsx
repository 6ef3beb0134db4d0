import { EyeInvisibleOutlined, PlayCircleOutlined, PlusOutlined } from '@ant-design/icons';
import { Alert, Button } from 'antd';
import { useId, useMemo, useState } from 'react';
import { offersFor } from '../../../src-main/core/view/offers.ts';
import { StartDialog } from '../../inbox/StartDialog.tsx';
import { useNames } from '../../shared/directory.ts';
import { whenFreeToLeave } from '../../shared/navigation.ts';
import { PeoplePicker } from '../../shared/pickers/PeoplePicker.tsx';
import { useLanguage } from '../../shared/preferences.ts';
import { EmptyState } from '../../shared/states.tsx';
import { Pill } from '../../shared/tags.tsx';
import { useStepping } from '../sandbox/store.ts';
import { useT } from '../strings.ts';
import { SandboxDesk } from './SandboxDesk.tsx';

/** The document as the actor sees it, with what they can do. */
export function DeskPane() {
  const t = useT();
  const names = useNames();
  const language = useLanguage();
  const picker = useId();
  const { sandbox, stage, documents, focus, actor, item, round, uploads, look } = useStepping();
  const [starting, setStarting] = useState(false);
  const admin = stage.setup.admins.includes(actor);
  const shown = documents[focus];

  const desk = useMemo(() => {
    const view = shown && sandbox.view(shown.instance.id, { person: actor, admin, item });
    const flow = view && sandbox.flowOf(view);
    if (!view || !flow) return undefined;
    const attachments = view.attachments.map((file) => ({ ...file, size: uploads.get(file.name)?.size ?? file.size }));
    const stored = offersFor(sandbox.workspace, view.id, actor, sandbox.workspace.world(admin));
    return { view: { ...view, attachments }, flow, stored };
  }, [sandbox, shown, actor, admin, item, uploads]);

  const refusal = sandbox.taken.findLast(({ step }) => !('expect' in step))?.refusal;
  const start = () => whenFreeToLeave(() => setStarting(true));
  return (
    <div className="stepper-desk">
      <div className="stepper-actor">
        <label htmlFor={picker}>{t('desk.actAs')}</label>
        <PeoplePicker
          id={picker}
          allowClear={false}
          value={actor}
          onChange={(id) => id && whenFreeToLeave(() => look({ actor: id }))}
        />
        <span className="lz-faint">{names.postOf(actor)}</span>
        {admin && <Pill>{t('desk.admin')}</Pill>}
        {shown && !stage.copied && (
          <Button type="text" icon={<PlusOutlined aria-hidden />} onClick={start}>
            {t('desk.start')}
          </Button>
        )}
      </div>
      {refusal && <Alert banner type="error" title={t('desk.refused', { cause: refusal.message[language] })} />}
      {desk && <SandboxDesk key={`${round} ${actor} ${focus} ${item}`} {...desk} />}
      {!desk && shown && (
        <EmptyState
          icon={<EyeInvisibleOutlined />}
          title={t('desk.unseen', { name: names.person(actor) })}
          hint={t('desk.unseenHint')}
        />
      )}
      {!shown && (
        <EmptyState icon={<PlayCircleOutlined />} title={t('desk.empty')} hint={t('desk.emptyHint')}>
          <Button type="primary" onClick={start}>
            {t('desk.start')}
          </Button>
        </EmptyState>
      )}
      {starting && <StartDialog person={actor} onStarted={() => {}} onClose={() => setStarting(false)} />}
    </div>
  );
}
