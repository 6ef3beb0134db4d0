import {
  FileImageOutlined,
  FileOutlined,
  FileTextOutlined,
  FolderFilled,
  FolderOpenFilled,
  RightOutlined,
} from '@ant-design/icons';
import { useInfiniteQuery } from '@tanstack/react-query';
import { Button } from 'antd';
import { type CSSProperties, type KeyboardEvent, useState } from 'react';
import { api, BY_CURSOR } from '../shared/api.ts';
import { useErrorText } from '../shared/errors.tsx';
import { formatSize } from '../shared/files.ts';
import { useCommon } from '../shared/strings.ts';
import { useTime } from '../shared/time.ts';
import { type Entry, imageTypeOf, isText, type Located, realName, type Zone } from './entry.ts';
import { useT } from './strings.ts';

interface Choosing {
  selected?: string;
  onSelect(located: Located): void;
}

export const useFolder = (zone: Zone, path: string) =>
  useInfiniteQuery(
    api.zones.list.infiniteOptions({ input: (cursor: string | undefined) => ({ zone, path, cursor }), ...BY_CURSOR }),
  );

function iconOf(entry: Entry, open: boolean) {
  if (entry.kind === 'folder') return open ? FolderOpenFilled : FolderFilled;
  if (imageTypeOf(entry)) return FileImageOutlined;
  return isText(entry) ? FileTextOutlined : FileOutlined;
}

/** A folder that is `alone` in its parent opens with it, since there is nothing to choose. */
function Branch({ alone, selected, onSelect, ...located }: Located & Choosing & { alone: boolean }) {
  const { zone, path, entry } = located;
  const time = useTime();
  const folder = entry.kind === 'folder';
  const [open, setOpen] = useState(folder && alone);
  const Icon = iconOf(entry, open);

  function press({ key, currentTarget }: KeyboardEvent<HTMLElement>) {
    if (key === 'ArrowLeft' || key === 'ArrowRight') setOpen(folder && key === 'ArrowRight');
    const rows = [...document.querySelectorAll<HTMLElement>('.zone-entry')];
    if (key === 'ArrowUp' || key === 'ArrowDown')
      rows[rows.indexOf(currentTarget) + (key === 'ArrowUp' ? -1 : 1)]?.focus();
  }

  return (
    <li>
      <button
        type="button"
        className="zone-entry"
        data-entry={entry.kind}
        aria-expanded={folder ? open : undefined}
        aria-current={selected === path}
        onKeyDown={press}
        onClick={() => {
          setOpen(folder && !open);
          onSelect(located);
        }}
      >
        <RightOutlined className="zone-twist" aria-hidden />
        <Icon className="zone-icon" aria-hidden />
        <span className="zone-name">
          {realName(entry)} {realName(entry) !== entry.name && <span className="lz-mono lz-faint">{entry.name}</span>}
        </span>
        {entry.size !== undefined && (
          <span className="zone-facts lz-faint lz-numeric">
            {formatSize(entry.size)} · {time.brief(entry.modifiedAt)}
          </span>
        )}
      </button>
      {open && <Tree zone={zone} path={path} selected={selected} onSelect={onSelect} />}
    </li>
  );
}

/** One folder's entries. Each folder is read only once it is opened. */
export function Tree({ zone, path, ...choosing }: Choosing & { zone: Zone; path: string }) {
  const t = useT();
  const common = useCommon();
  const errorText = useErrorText();
  const folder = useFolder(zone, path);
  const entries = folder.data?.pages.flatMap((page) => page.entries) ?? [];
  const note = folder.error ? errorText(folder.error) : folder.isPending ? common('loading') : t('emptyFolder');
  return (
    <ul className="zone-tree" style={{ '--depth': path ? path.split('/').length : 0 } as CSSProperties}>
      {entries.map((entry) => (
        <Branch
          key={entry.name}
          zone={zone}
          path={path ? `${path}/${entry.name}` : entry.name}
          entry={entry}
          alone={entries.length === 1}
          {...choosing}
        />
      ))}
      {entries.length === 0 && <li className="zone-note lz-faint">{note}</li>}
      {folder.hasNextPage && (
        <li className="zone-note">
          <Button type="link" size="small" loading={folder.isFetchingNextPage} onClick={() => folder.fetchNextPage()}>
            {common('loadMore')}
          </Button>
        </li>
      )}
    </ul>
  );
}
