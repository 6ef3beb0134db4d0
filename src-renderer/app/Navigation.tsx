import { skipToken, useQuery } from '@tanstack/react-query';
import { api } from '../shared/api.ts';
import { countText } from '../shared/counts.ts';
import { hrefOf, useRoute } from '../shared/navigation.ts';
import { useSession } from '../shared/session.ts';
import { desktop } from '../transport.ts';
import { Appearance } from './Appearance.tsx';
import { PersonMenu } from './PersonMenu.tsx';
import { screensFor } from './screens.ts';
import { useT } from './strings.ts';
import { Brand, WorkspaceMenu } from './WorkspaceMenu.tsx';

export function Navigation() {
  const t = useT();
  const session = useSession();
  const current = useRoute((route) => route.screen);
  const { person } = session;
  const { data: counts } = useQuery(api.lists.counts.queryOptions({ input: person === null ? skipToken : { person } }));
  const waiting = counts ? counts.todo + counts.unread : 0;

  return (
    <nav className="lz-nav" aria-label={t('navigation')}>
      {desktop ? (
        <WorkspaceMenu desktop={desktop} />
      ) : (
        <div className="lz-nav-card">
          <Brand />
        </div>
      )}
      <div className="lz-nav-links">
        {[...Map.groupBy(screensFor(session), ({ group }) => group)].map(([group, screens]) => (
          <div key={group}>
            <div className="lz-nav-group lz-nav-text">{t(`groups.${group}`)}</div>
            {screens.map(({ name, Icon }) => (
              <a key={name} href={hrefOf(name)} aria-current={name === current ? 'page' : undefined}>
                <Icon aria-hidden />
                <span className="lz-nav-text">{t(`screens.${name}`)}</span>{' '}
                {name === 'inbox' && waiting > 0 && (
                  <span className="lz-nav-badge" title={t('waiting', { count: waiting })}>
                    {countText(waiting)}
                  </span>
                )}
              </a>
            ))}
          </div>
        ))}
      </div>
      <PersonMenu />
      <Appearance />
    </nav>
  );
}
