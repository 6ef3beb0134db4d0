import { Button } from 'antd';
import { Section } from '../controls/Setting.tsx';
import { ALIGNMENTS, align } from '../edits/align.ts';
import { useEditor } from '../store.ts';
import { useT } from '../strings.ts';

export function Several({ statuses }: { statuses: readonly string[] }) {
  const t = useT();
  const edit = useEditor((state) => state.edit);
  return (
    <Section title={t('tools.align')}>
      <div className="setting-pair">
        {ALIGNMENTS.map((how) => (
          <Button
            key={how}
            disabled={statuses.length < (how === 'column' || how === 'row' ? 2 : 3)}
            onClick={() => edit((flow) => align(flow, statuses, how))}
          >
            {t(`tools.${how}`)}
          </Button>
        ))}
      </div>
      <p className="setting-note">{t('hints.several')}</p>
    </Section>
  );
}
