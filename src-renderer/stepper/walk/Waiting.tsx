import { ApiOutlined, MailOutlined } from '@ant-design/icons';
import { Alert } from 'antd';
import { useId, useState } from 'react';
import { useNames } from '../../shared/directory.ts';
import { whenFreeToLeave } from '../../shared/navigation.ts';
import { useLanguage } from '../../shared/preferences.ts';
import { useCommon } from '../../shared/strings.ts';
import { PersonAvatar } from '../../shared/tags.tsx';
import type { WaitingCall } from '../sandbox/sandbox.ts';
import { useStepping } from '../sandbox/store.ts';
import { useT } from '../strings.ts';
import { FieldsDialog } from '../tools/FieldsDialog.tsx';

const MOST_SHOWN = 200;

/** Everyone's to-do and unread mail, and the extensions that are being called. */
export function Waiting() {
  const t = useT();
  const common = useCommon();
  const names = useNames();
  const language = useLanguage();
  const heading = useId();
  const { sandbox, documents, look, take, ...shown } = useStepping();
  const [answering, setAnswering] = useState<WaitingCall & { focus: number }>();

  const rows = documents.flatMap((document, focus) => {
    const flow = sandbox.flowOf(document.instance);
    const row = (key: string, actor: string, what: string | undefined, item?: string) => ({
      key,
      name: names.person(actor),
      what: [what, documents.length > 1 && flow?.name].filter(Boolean).join(' · '),
      icon: item ? <PersonAvatar name={names.person(actor)} size={22} /> : <MailOutlined aria-hidden />,
      current: actor === shown.actor && focus === shown.focus && (item === undefined || (shown.item ?? item) === item),
      open: () => whenFreeToLeave(() => look({ actor, focus, item })),
    });
    return [
      ...document.todo.map(({ id, person, status }) => row(id, person, flow?.nameOf(status), id)),
      ...sandbox.callsOf(document).map((call, index) => ({
        key: `call ${focus} ${index}`,
        name: call.name,
        what: t('waiting.call'),
        icon: <ApiOutlined aria-hidden />,
        current: false,
        open: () => setAnswering({ ...call, focus }),
      })),
      ...document.unread.map(({ id, person, kind }) => row(`mail ${id}`, person, common(`mail.${kind}`))),
    ];
  });
  const view = answering && sandbox.view(documents[answering.focus]?.instance.id ?? '');
  const flow = view && sandbox.flowOf(view);
  const unheard = sandbox.workspace.unheard.at(-1);

  return (
    <section className="stepper-waiting" aria-labelledby={heading}>
      <h2 id={heading}>{t('waiting.title')}</h2>
      {rows.length === 0 && <p className="lz-faint">{t('waiting.none')}</p>}
      <ul className="stepper-list">
        {rows.slice(0, MOST_SHOWN).map(({ key, name, what, icon, current, open }) => (
          <li key={key}>
            <button type="button" aria-current={current || undefined} onClick={open}>
              <span className="stepper-mark">{icon}</span>
              <span>
                <strong>{name}</strong> <small>{what}</small>
              </span>
            </button>
          </li>
        ))}
      </ul>
      {rows.length > MOST_SHOWN && (
        <p className="lz-faint">{common('picker.more', { count: rows.length - MOST_SHOWN })}</p>
      )}
      {unheard && <Alert type="warning" title={t('waiting.unheard', { cause: unheard.refusal.message[language] })} />}
      {answering && view && flow && (
        <FieldsDialog
          title={t('answer.title', { name: answering.name })}
          okText={t('answer.button')}
          {...{ view, flow, keys: answering.receive }}
          onSave={(fields) =>
            take({
              answer: answering.name,
              at: answering.status,
              ...(documents.length > 1 && { document: answering.focus + 1 }),
              ...(fields && { fields }),
            })
          }
          onClose={() => setAnswering(undefined)}
        />
      )}
    </section>
  );
}
