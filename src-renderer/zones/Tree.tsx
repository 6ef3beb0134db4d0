import {
  FileImageOutlined,
  FileOutlined,
  FilePdfOutlined,
  FileTextOutlined,
  FileWordOutlined,
  FolderFilled,
  FolderOpenFilled,
  RightOutlined,
} from '@ant-design/icons';
import { type UseInfiniteQueryResult, useInfiniteQuery } from '@tanstack/react-query';
import { Button } from 'antd';
import { type CSSProperties, type KeyboardEvent, useState } from 'react';
import { formatSize } from '../../src-main/core/sizes.ts';
import { api, BY_CURSOR } from '../shared/api.ts';
import { useErrorText } from '../shared/errors.tsx';
import { useCommon } from '../shared/strings.ts';
import { useTime } from '../shared/time.ts';
import { type Entry, formatOf, type Located, realName, type Zone } from './entry.ts';
import { useT } from './strings.ts';

const ICONS = { image: FileImageOutlined, text: FileTextOutlined, pdf: FilePdfOutlined, docx: FileWordOutlined };

export interface Choosing {
  selected?: string;
  onSelect(located: Located): void;
}

export const useFolder = (zone: Zone, path: string) =>
  useInfiniteQuery(
    api.zones.list.infiniteOptions({ input: (cursor: string | undefined) => ({ zone, path, cursor }), ...BY_CURSOR }),
  );

function iconOf(entry: Entry, open: boolean) {
  if (entry.kind === 'folder') return open ? FolderOpenFilled : FolderFilled;
  const format = formatOf(entry);
  return format ? ICONS[format] : FileOutlined;
}

/** A folder that is `alone` in its parent opens with it, since there is nothing to choose. */
function Branch({ alone, entry, ...level }: Level & { entry: Entry; alone: boolean }) {
  const { zone, depth, selected, onSelect } = level;
  const { path, files } = entry;
  const t = useT();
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
          onSelect({ zone, entry });
        }}
      >
        <RightOutlined className="zone-twist" aria-hidden />
        <Icon className="zone-icon" aria-hidden />
        <span className="zone-name">
          {realName(entry)} {realName(entry) !== entry.name && <span className="lz-mono lz-faint">{entry.name}</span>}
        </span>
        <span className="zone-facts lz-faint lz-numeric">
          {files === undefined ? time.brief(entry.modifiedAt) : t('files', { count: files })}
          <span>{formatSize(entry.size)}</span>
        </span>
      </button>
      {open && <Tree {...level} path={path} depth={depth + 1} />}
    </li>
  );
}

interface Level extends Choosing {
  zone: Zone;
  depth: number;
}

export function Branches({
  listing,
  ...level
}: Level & { listing: UseInfiniteQueryResult<{ pages: { entries: Entry[] }[] }> }) {
  const t = useT();
  const common = useCommon();
  const errorText = useErrorText();
  const entries = listing.error ? [] : (listing.data?.pages.flatMap((page) => page.entries) ?? []);
  const note = listing.error ? errorText(listing.error) : listing.isPending ? common('loading') : t('emptyFolder');
  return (
    <ul className="zone-tree" style={{ '--depth': level.depth } as CSSProperties}>
      {entries.map((entry) => (
        <Branch key={entry.path} entry={entry} alone={entries.length === 1} {...level} />
      ))}
      {entries.length === 0 && <li className="zone-note lz-faint">{note}</li>}
      {listing.hasNextPage && (
        <li className="zone-note">
          <Button type="link" size="small" loading={listing.isFetchingNextPage} onClick={() => listing.fetchNextPage()}>
            {common('loadMore')}
          </Button>
        </li>
      )}
    </ul>
  );
}

/** One folder's entries. Each folder is read only once it is opened. */
export function Tree({ path, ...level }: Level & { path: string }) {
  return <Branches listing={useFolder(level.zone, path)} {...level} />;
}
