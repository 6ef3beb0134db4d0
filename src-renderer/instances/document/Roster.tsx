import { Button } from 'antd';
import { type ReactNode, useState } from 'react';
import { PersonAvatar } from '../../shared/tags.tsx';
import { useT } from '../strings.ts';

export interface RosterLine {
  key: string;
  name: string;
  detail?: string;
  standing: ReactNode;
}

const SHOWN_AT_FIRST = 8;

/** People, each with how far they have got. */
export function Roster({ lines, stacked }: { lines: RosterLine[]; stacked?: boolean }) {
  const t = useT();
  const [all, setAll] = useState(false);
  return (
    <>
      <ul className="document-roster" data-stacked={stacked}>
        {(all ? lines : lines.slice(0, SHOWN_AT_FIRST)).map(({ key, name, detail, standing }) => (
          <li key={key}>
            <PersonAvatar name={name} size={22} /> <span>{name}</span> <small title={detail}>{detail}</small> {standing}
          </li>
        ))}
      </ul>
      {!all && lines.length > SHOWN_AT_FIRST && (
        <Button type="link" size="small" onClick={() => setAll(true)}>
          {t('places.showAll', { count: lines.length })}
        </Button>
      )}
    </>
  );
}
