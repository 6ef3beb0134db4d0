import { QueryClientProvider } from '@tanstack/react-query';
import { ConfigProvider, App as Feedback } from 'antd';
import enGB from 'antd/es/locale/en_GB';
import zhCN from 'antd/es/locale/zh_CN';
import 'dayjs/locale/en-gb';
import 'dayjs/locale/zh-cn';
import { useLayoutEffect, useMemo, useSyncExternalStore } from 'react';
import { queryClient } from '../shared/api.ts';
import { useRoute } from '../shared/navigation.ts';
import { useColorMode, useLanguage, usePreferences, useReducedMotion } from '../shared/preferences.ts';
import { connection, desktop } from '../transport.ts';
import { ErrorBoundary } from './ErrorBoundary.tsx';
import { Failure } from './FullPage.tsx';
import { Shell } from './Shell.tsx';
import { SetPassword, SignIn } from './sign-in/SignIn.tsx';
import { applyPalette, themeOf } from './theme.ts';

/** A calendar's heading is read out as the month and year that it shows, and not as "Choose a month". */
const withPlainHeadings = ({ DatePicker, ...locale }: typeof enGB): typeof enGB => ({
  ...locale,
  DatePicker: DatePicker && {
    ...DatePicker,
    lang: { ...DatePicker.lang, monthSelect: '', yearSelect: '', decadeSelect: '' },
  },
});

const LOCALES = { zh: withPlainHeadings(zhCN), en: withPlainHeadings(enGB) };
const BUTTONS = { autoInsertSpace: false };
const MISSING = { zh: '请填写此项', en: 'Fill this in' };
const MODALS = { centered: true, mask: { blur: false, closable: false } };

/** antd remounts everything when motion first differs from its parent's. Under this, it differs from the start. */
const MOTIONLESS = { token: { motion: false } };

export function App() {
  const language = useLanguage();
  const mode = useColorMode();
  const still = useReducedMotion();
  const look = useMemo(() => themeOf(mode, !still), [mode, still]);
  const form = useMemo(
    () => ({ validateMessages: { required: MISSING[language], whitespace: MISSING[language] } }),
    [language],
  );
  const theme = usePreferences((preferences) => preferences.theme);

  useLayoutEffect(() => applyPalette(mode), [mode]);
  useLayoutEffect(() => {
    document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
    void desktop?.setAppearance({ language, theme });
  }, [language, theme]);

  return (
    <ConfigProvider theme={MOTIONLESS}>
      <ConfigProvider locale={LOCALES[language]} theme={look} button={BUTTONS} modal={MODALS} form={form}>
        <Feedback className="lz-app">
          <QueryClientProvider client={queryClient}>
            <ErrorBoundary>
              <Connected />
            </ErrorBoundary>
          </QueryClientProvider>
        </Feedback>
      </ConfigProvider>
    </ConfigProvider>
  );
}

function Connected() {
  const state = useSyncExternalStore(connection.subscribe, connection.get);
  const secret = useRoute(({ screen, path }) => (screen === 'set-password' && !desktop ? path[0] : undefined));
  if (secret) return <SetPassword secret={secret} />;
  if (state === 'signed-out') return <SignIn />;
  if (typeof state === 'object') return <Failure failure={state} />;
  return <Shell connection={state} />;
}
