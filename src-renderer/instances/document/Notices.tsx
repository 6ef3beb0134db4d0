import { RollbackOutlined, UserSwitchOutlined } from '@ant-design/icons';
import { useIsMutating } from '@tanstack/react-query';
import { Alert, Button } from 'antd';
import { own } from '../../../src-main/core/names.ts';
import { NO_EDITS, rebased, withoutFields } from '../../form/edits.ts';
import { useValueText } from '../../form/useValueText.ts';
import { useNames } from '../../shared/directory.ts';
import { useLanguage } from '../../shared/preferences.ts';
import { useCommon } from '../../shared/strings.ts';
import type { Desk } from '../actions/useActing.ts';
import { useT } from '../strings.ts';

/** What the holder must know before they act. */
export function Notices({ desk: { actor, view, flow, item, draft } }: { desk: Desk }) {
  const t = useT();
  const common = useCommon();
  const names = useNames();
  const language = useLanguage();
  const valueText = useValueText();
  const settled = useIsMutating() === 0;
  const { conflicts } = draft;
  const arrival = view.log.findLast(
    ({ moves, target }) => item && (target === item.status || moves?.some(({ status }) => status === item.status)),
  );
  const sentBack = arrival && (arrival.action === 'return' || flow.disposal(arrival.disposal ?? '')?.against);

  const theirs = conflicts.flatMap((key) => {
    const field = flow.definitions.get(key);
    if (!field || field.type === 'table') return [];
    return t('notice.theirs', { field: flow.labelOf(key), value: valueText(field, own(view.fields, key)) || '—' });
  });

  return (
    <>
      {item && item.person !== actor && (
        <Alert
          type="warning"
          role="status"
          showIcon
          icon={<UserSwitchOutlined aria-hidden />}
          title={t('notice.proxy', { name: names.person(item.person) })}
        />
      )}
      {sentBack && arrival.who && (
        <Alert
          type="warning"
          role="status"
          showIcon
          icon={<RollbackOutlined aria-hidden />}
          title={
            <>
              <strong>{t('notice.returned', { name: arrival.who.name })}</strong>
              <div className="lz-prose">{arrival.opinion}</div>
            </>
          }
        />
      )}
      {item?.blocked && <Alert type="info" role="status" showIcon title={item.blocked.message[language]} />}
      {settled && item && conflicts.length > 0 && (
        <Alert
          type="warning"
          showIcon
          title={
            <>
              <strong>
                {t('notice.conflict', { fields: conflicts.map((key) => flow.labelOf(key)).join(common('separator')) })}
              </strong>
              <div className="lz-prose lz-problems">{theirs.join('\n')}</div>
            </>
          }
          action={
            <div className="lz-row">
              <Button
                size="small"
                onClick={() => {
                  draft.setEdits((edits) => rebased(edits, view));
                  draft.clearRefusal();
                }}
              >
                {t('notice.keepMine')}
              </Button>
              <Button
                size="small"
                onClick={() => {
                  draft.setEdits((edits) => withoutFields(edits, conflicts));
                  draft.clearRefusal();
                }}
              >
                {t('notice.takeTheirs')}
              </Button>
            </div>
          }
        />
      )}
      {settled && !item && draft.dirty && (
        <Alert
          type="warning"
          showIcon
          title={t('notice.stranded')}
          action={
            <Button size="small" onClick={() => draft.setEdits(NO_EDITS)}>
              {t('notice.discard')}
            </Button>
          }
        />
      )}
    </>
  );
}
