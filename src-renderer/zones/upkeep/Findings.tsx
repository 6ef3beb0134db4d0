import { Alert } from 'antd';
import type { Outputs } from '../../shared/api.ts';
import { hrefOf } from '../../shared/navigation.ts';
import { useLanguage } from '../../shared/preferences.ts';
import { Pill } from '../../shared/tags.tsx';
import { useT } from '../strings.ts';
import '../zones.css';

const LISTED = 200;
const TONES = { missing: 'danger', altered: 'danger', orphaned: 'warning' } as const;

/** What a check of the workspace found. */
export function Findings({ instances, problems }: Outputs['workspace']['verify']) {
  const t = useT();
  const language = useLanguage();
  if (problems.length === 0) return <Alert type="success" showIcon title={t('check.sound', { count: instances })} />;
  return (
    <>
      <Alert type="error" showIcon title={t('check.unsound', { count: problems.length })} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <ul className="zone-differences zone-report" tabIndex={0}>
        {problems.slice(0, LISTED).map(({ instance, message, words, file }) => (
          <li key={`${instance} ${message}`} title={file?.path}>
            {file && <Pill tone={TONES[file.fault]}>{t(`check.${file.fault}`)}</Pill>}
            <span className={file ? 'zone-name' : 'zone-finding lz-prose'}>{file?.name ?? words[language]}</span>
            {file && (
              <span className="zone-facts lz-faint">
                {file.zone === 'store' ? 'Store' : t(`zone.${file.zone}`)} · <code>{file.content.slice(0, 12)}</code>
              </span>
            )}
            {instance && (
              <a className="zone-facts" href={hrefOf('instances', instance)}>
                {file ? t('check.open') : instance}
              </a>
            )}
          </li>
        ))}
        {problems.length > LISTED && (
          <li className="lz-soft">{t('check.more', { count: problems.length - LISTED })}</li>
        )}
      </ul>
    </>
  );
}
