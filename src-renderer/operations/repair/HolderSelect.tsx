import { Select } from 'antd';
import { useDirectory, useNames } from '../../shared/directory.ts';

interface HolderSelectProps {
  label: string;
  among?: string[];
  value: string | undefined;
  onChange(person: string | undefined): void;
  className?: string;
}

/** Unlike `PeoplePicker`, it offers those who have left, whose work is what an admin looks for. */
export function HolderSelect({ label, among, ...select }: HolderSelectProps) {
  const { people } = useDirectory();
  const names = useNames();
  const options = (among ?? people.map(({ id }) => id)).map((id) => ({ value: id, label: names.person(id) }));
  return (
    <Select
      {...select}
      aria-label={label}
      placeholder={select.className && label}
      allowClear
      showSearch={{ optionFilterProp: ['label', 'value'] }}
      popupMatchSelectWidth={320}
      options={options}
      optionRender={({ data }) => (
        <>
          <span>{data.label}</span> <small className="lz-faint">{names.postOf(data.value)}</small>
        </>
      )}
    />
  );
}
