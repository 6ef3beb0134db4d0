import { ApartmentOutlined, DeleteOutlined, FolderOpenOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Table, type TableColumnsType } from 'antd';
import { useState } from 'react';
import { useDropzone } from 'react-dropzone';
import { ErrorAlert } from '../../shared/errors.tsx';
import { IconButton } from '../../shared/IconButton.tsx';
import { hrefOf } from '../../shared/navigation.ts';
import { Page, Panel } from '../../shared/Page.tsx';
import { SearchBox } from '../../shared/SearchBox.tsx';
import { EmptyState, Loaded } from '../../shared/states.tsx';
import { Pill } from '../../shared/tags.tsx';
import { useTime } from '../../shared/time.ts';
import { discardDraft } from '../drafts.ts';
import { useT } from '../strings.ts';
import { NewFlow } from './NewFlow.tsx';
import { useConfirmDiscard } from './useConfirmDiscard.ts';
import { type FlowRow, useFlowRows } from './useFlowRows.ts';
import { useOpenFile } from './useOpenFile.ts';

function useColumns(): TableColumnsType<FlowRow> {
  const t = useT();
  const time = useTime();

  const confirmDiscard = useConfirmDiscard();
  return [
    {
      title: t('sort.flow'),
      render: (_, { key, name }) => (
        <a className="flow-link" href={hrefOf('designer', key)}>
          <span className="kind-icon" data-kind="task" aria-hidden>
            <ApartmentOutlined />
          </span>
          <strong>{name}</strong> <span className="lz-mono lz-faint">{key}</span>
        </a>
      ),
    },
    {
      title: t('list.published'),
      width: 260,
      render: (_, { published }) =>
        published ? (
          <span className="lz-row">
            <Pill tone="success">{t('list.version', { version: published.version })}</Pill>
            {published.retired && <Pill>{t('history.retired')}</Pill>}
            <span className="lz-faint">{time.brief(published.publishedAt)}</span>
          </span>
        ) : (
          <span className="lz-faint">{t('list.unpublished')}</span>
        ),
    },
    {
      title: t('list.draft'),
      width: 280,
      render: (_, { key, name, draft, published }) =>
        draft ? (
          <span className="lz-row">
            <Pill tone="warning">{t('list.draft')}</Pill>
            <span className="lz-faint">{time.brief(draft.savedAt)}</span>
            <IconButton
              label={t('discard.named', { name })}
              icon={<DeleteOutlined />}
              onClick={() => confirmDiscard(name, published?.version, () => discardDraft(key))}
            />
          </span>
        ) : (
          <span className="lz-faint">—</span>
        ),
    },
    { title: t('list.running'), width: 110, align: 'right', render: (_, { published }) => published?.running ?? 0 },
  ];
}

export function FlowList() {
  const t = useT();
  const rows = useFlowRows();
  const columns = useColumns();
  const openFile = useOpenFile();
  const [search, setSearch] = useState('');
  const [creating, setCreating] = useState(false);
  const drop = useDropzone({
    noClick: true,
    noKeyboard: true,
    multiple: false,
    onDrop: ([file]) => file && openFile.mutate(file),
  });
  const matches = ({ key, name }: FlowRow) => `${name} ${key}`.toLowerCase().includes(search.trim().toLowerCase());

  const actions = (
    <>
      <SearchBox label={t('list.search')} value={search} onChange={setSearch} />
      <Button icon={<FolderOpenOutlined aria-hidden />} loading={openFile.isPending} onClick={drop.open}>
        {t('file.open')}
      </Button>
      <Button
        type="primary"
        icon={<PlusOutlined aria-hidden />}
        disabled={!rows.data}
        onClick={() => setCreating(true)}
      >
        {t('list.new')}
      </Button>
    </>
  );
  const empty = (
    <EmptyState
      icon={<ApartmentOutlined />}
      title={t(search ? 'list.noMatch' : 'list.empty')}
      hint={!search && t('list.emptyHint')}
    />
  );
  return (
    <Page title={t('title')} actions={actions}>
      <div {...drop.getRootProps({ className: 'lz-stack' })}>
        <input {...drop.getInputProps({ 'aria-label': t('file.label') })} />
        <ErrorAlert error={openFile.error} />
        <Loaded query={rows}>
          {(all) => (
            <Panel flush>
              <Table
                size="middle"
                columns={columns}
                dataSource={all.filter(matches)}
                pagination={false}
                locale={{ emptyText: empty }}
              />
            </Panel>
          )}
        </Loaded>
      </div>
      {creating && <NewFlow rows={rows.data ?? []} onClose={() => setCreating(false)} />}
    </Page>
  );
}
