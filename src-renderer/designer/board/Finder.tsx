import { SearchOutlined } from '@ant-design/icons';
import { type GetRef, Select } from 'antd';
import { useEffect, useMemo, useRef } from 'react';
import { nameOf } from '../../../src-main/core/flow/schema.ts';
import { useEditor, useFlow } from '../store.ts';
import { useT } from '../strings.ts';

const SORTS = [
  ['status', 'statuses'],
  ['disposal', 'disposals'],
  ['field', 'fields'],
] as const;

/** Finds a status, disposal or field by its name, key or condition. */
export function Finder() {
  const t = useT();
  const flow = useFlow();
  const show = useEditor((state) => state.show);
  const asked = useEditor((state) => state.finding);
  const box = useRef<GetRef<typeof Select>>(null);
  useEffect(() => {
    if (asked) box.current?.focus();
  }, [asked]);
  const options = useMemo(
    () =>
      SORTS.flatMap(([sort, list]) =>
        (flow[list] ?? []).map((element) => ({
          value: `${sort} ${element.key}`,
          label: nameOf(element),
          words: `${nameOf(element)} ${element.key} ${'when' in element ? element.when : ''}`,
          sort,
          element: { [sort]: element.key },
        })),
      ),
    [flow],
  );
  return (
    <Select<string | null, (typeof options)[number]>
      ref={box}
      size="small"
      className="finder"
      aria-label={t('tools.search')}
      placeholder={t('tools.search')}
      notFoundContent={t('tools.noMatch')}
      suffixIcon={<SearchOutlined aria-hidden />}
      showSearch={{ optionFilterProp: 'words' }}
      popupMatchSelectWidth={260}
      options={options}
      optionRender={({ data }) => (
        <>
          {data.label} <span className="lz-faint">{t(`sort.${data.sort}`)}</span>
        </>
      )}
      value={null}
      onSelect={(_, { element }) => {
        box.current?.blur();
        show(element);
      }}
    />
  );
}
