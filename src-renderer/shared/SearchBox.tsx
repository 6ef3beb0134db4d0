import { SearchOutlined } from '@ant-design/icons';
import { Input } from 'antd';
import { LIMITS } from '../../src-main/core/limits.ts';

interface SearchBoxProps {
  label: string;
  className?: string;
  value?: string;
  onChange(typed: string): void;
}

export function SearchBox({ label, onChange, ...input }: SearchBoxProps) {
  return (
    <Input
      {...input}
      type="search"
      aria-label={label}
      placeholder={label}
      prefix={<SearchOutlined aria-hidden className="lz-faint" />}
      maxLength={LIMITS.name}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
