import { DownOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useState } from 'react';
import { REPAIRS } from '../../../src-main/core/command.ts';
import { hasEnded } from '../../../src-main/core/instance.ts';
import { MenuButton } from '../../shared/MenuButton.tsx';
import { useCommon } from '../../shared/strings.ts';
import { useStepping } from '../sandbox/store.ts';
import { useT } from '../strings.ts';
import { PublishDialog } from './PublishDialog.tsx';
import { PersonDialog, ProxyDialog } from './people.tsx';
import { type Repair, RepairDialog } from './RepairDialog.tsx';

const CHANGES = { person: PersonDialog, proxy: ProxyDialog, publish: PublishDialog };
type Change = keyof typeof CHANGES;

/** What happens around a document: changes to people and flows, and an admin's repairs. */
export function Tools({ disabled }: { disabled: boolean }) {
  const t = useT();
  const common = useCommon();
  const { stage, documents, focus } = useStepping();
  const [open, setOpen] = useState<{ change?: Change; repair?: Repair }>({});
  const onClose = () => setOpen({});
  const instance = documents[focus]?.instance;
  const changes = (Object.keys(CHANGES) as Change[]).map((change) => ({
    key: change,
    label: t(`tools.${change}`),
    onClick: () => setOpen({ change }),
  }));
  const repairs = REPAIRS.map((repair) => ({
    key: repair,
    label: common(`action.${repair}`),
    disabled:
      !instance ||
      stage.setup.admins.length === 0 ||
      (repair !== 'edit' && hasEnded(instance) !== (repair === 'reopen')),
    onClick: () => setOpen({ repair }),
  }));
  const Dialog = open.change && CHANGES[open.change];
  return (
    <>
      <MenuButton
        items={[...changes, { type: 'group', label: t('tools.repairs'), children: repairs }]}
        disabled={disabled}
      >
        <Button icon={<DownOutlined aria-hidden />} iconPlacement="end">
          {t('tools.button')}
        </Button>
      </MenuButton>
      {Dialog && <Dialog onClose={onClose} />}
      {open.repair && instance && <RepairDialog action={open.repair} id={instance.id} onClose={onClose} />}
    </>
  );
}
