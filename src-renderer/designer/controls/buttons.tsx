import { ArrowDownOutlined, ArrowUpOutlined, CloseOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, type ButtonProps } from 'antd';
import { IconButton } from '../../shared/IconButton.tsx';
import { MenuButton } from '../../shared/MenuButton.tsx';
import { useT } from '../strings.ts';
import type { Option } from './plain.tsx';

export function RemoveButton({ name, onClick }: { name: string; onClick(): void }) {
  return <IconButton label={useT()('removeNamed', { name })} icon={<CloseOutlined />} onClick={onClick} />;
}

export function OrderButtons({
  name,
  index,
  count,
  onMove,
}: {
  name: string;
  index: number;
  count: number;
  onMove(to: number): void;
}) {
  const t = useT();
  return (
    <>
      <IconButton
        label={t('moveUp', { name })}
        icon={<ArrowUpOutlined />}
        disabled={index === 0}
        onClick={() => onMove(index - 1)}
      />
      <IconButton
        label={t('moveDown', { name })}
        icon={<ArrowDownOutlined />}
        disabled={index === count - 1}
        onClick={() => onMove(index + 1)}
      />
    </>
  );
}

export function AddButton(props: ButtonProps) {
  return <Button type="link" size="small" icon={<PlusOutlined aria-hidden />} {...props} />;
}

interface AddMenuProps<Value extends string> extends Pick<ButtonProps, 'children' | 'type' | 'size'> {
  options: Option<Value>[];
  onAdd(value: Value): void;
}

export function AddMenu<Value extends string>({ options, onAdd, ...button }: AddMenuProps<Value>) {
  const items = options.map(({ value, label }) => ({ key: value, label, onClick: () => onAdd(value) }));
  return (
    <MenuButton disabled={items.length === 0} items={items} className="long-menu">
      <AddButton {...button} />
    </MenuButton>
  );
}
