import { DeleteOutlined, EditOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useCommon } from './strings.ts';

interface RowActionsProps {
  /** What the row is, so that each row's buttons have names of their own. */
  name: string;
  onEdit?: () => void;
  onRemove?: () => void;
}

export function RowActions({ name, onEdit, onRemove }: RowActionsProps) {
  const common = useCommon();
  return (
    <div className="lz-row-actions">
      {onEdit && (
        <Button type="text" icon={<EditOutlined />} aria-label={`${common('edit')} ${name}`} onClick={onEdit} />
      )}
      {onRemove && (
        <Button type="text" icon={<DeleteOutlined />} aria-label={`${common('remove')} ${name}`} onClick={onRemove} />
      )}
    </div>
  );
}
