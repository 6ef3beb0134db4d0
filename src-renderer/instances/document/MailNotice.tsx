import { MailOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { Alert, Button } from 'antd';
import { useState } from 'react';
import type { Mail } from '../../../src-main/core/decision.ts';
import { useNames } from '../../shared/directory.ts';
import { useShowError } from '../../shared/errors.tsx';
import { hrefOf } from '../../shared/navigation.ts';
import { useCommon } from '../../shared/strings.ts';
import { ActionDialog } from '../actions/ActionDialog.tsx';
import { type Desk, useActing } from '../actions/useActing.ts';
import { useT } from '../strings.ts';

/** Unread mail about the document, with the way to mark it read or sign for it (签收). */
export function MailNotice({ desk, mail }: { desk: Desk; mail: Mail }) {
  const t = useT();
  const common = useCommon();
  const names = useNames();
  const acting = useActing(desk);
  const [commenting, setCommenting] = useState(false);
  const read = useMutation({ mutationFn: acting.perform, onError: useShowError() });
  const command = { action: 'read', item: mail.id } as const;
  const kind = [common(`mail.${mail.kind}`), mail.unit && names.unit(mail.unit)].filter(Boolean).join(' · ');
  return (
    <>
      <Alert
        type="info"
        role="status"
        showIcon
        icon={<MailOutlined aria-hidden />}
        title={
          <>
            <strong>{mail.from ? t('notice.mail', { kind, name: names.person(mail.from) }) : kind}</strong>
            {mail.note && <div className="lz-prose">{mail.note}</div>}
          </>
        }
        action={
          <div className="lz-row">
            {mail.opened && (
              <Button size="small" href={hrefOf('inbox', 'todo', mail.opened)}>
                {t('notice.opened')}
              </Button>
            )}
            {(mail.kind === 'circulation' || mail.kind === 'inform') && (
              <Button size="small" onClick={() => setCommenting(true)}>
                {t('bar.readWithOpinion')}
              </Button>
            )}
            <Button size="small" type="primary" loading={read.isPending} onClick={() => read.mutate(command)}>
              {t(mail.kind === 'main' || mail.kind === 'copy' ? 'bar.signFor' : 'bar.markRead')}
            </Button>
          </div>
        }
      />
      {commenting && (
        <ActionDialog
          desk={desk}
          acting={acting}
          action="read"
          offers={[{ command }]}
          onClose={() => setCommenting(false)}
        />
      )}
    </>
  );
}
