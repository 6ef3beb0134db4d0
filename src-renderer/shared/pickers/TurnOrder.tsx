import { ArrowDownOutlined, ArrowUpOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useNames } from '../directory.ts';
import { useCommon } from '../strings.ts';

export function TurnOrder({ people, onChange }: { people: string[]; onChange?: (people: string[]) => void }) {
  const common = useCommon();
  const names = useNames();
  const move = (id: string, from: number, to: number) => onChange?.(people.toSpliced(from, 1).toSpliced(to, 0, id));
  return (
    <ol className="lz-turns" aria-label={common('picker.order')}>
      {people.map((id, index) => (
        <li key={id}>
          <span>{names.person(id)}</span>
          <small>{names.postOf(id)}</small>
          <Button
            type="text"
            size="small"
            icon={<ArrowUpOutlined />}
            aria-label={common('picker.earlier', { name: names.person(id) })}
            disabled={index === 0}
            onClick={() => move(id, index, index - 1)}
          />
          <Button
            type="text"
            size="small"
            icon={<ArrowDownOutlined />}
            aria-label={common('picker.later', { name: names.person(id) })}
            disabled={index === people.length - 1}
            onClick={() => move(id, index, index + 1)}
          />
        </li>
      ))}
    </ol>
  );
}
