import { type ThemeConfig, theme } from 'antd';
import { PALETTES } from '../shared/palette.ts';

type ColorMode = keyof typeof PALETTES;

export function applyPalette(mode: ColorMode): void {
  const root = document.documentElement;
  root.dataset.theme = mode;
  root.style.colorScheme = mode;
  for (const [name, color] of Object.entries(PALETTES[mode])) {
    root.style.setProperty(`--lz-${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`, color);
  }
}

export function themeOf(mode: ColorMode, motion: boolean): ThemeConfig {
  const palette = PALETTES[mode];
  const derive = mode === 'dark' ? theme.darkAlgorithm : theme.defaultAlgorithm;
  const seeds = {
    colorPrimary: palette.primary,
    colorLink: palette.primary,
    colorInfo: palette.info,
    colorSuccess: palette.success,
    colorWarning: palette.warning,
    colorError: palette.danger,
  };
  return {
    // The dark algorithm dims the seed colours, which are already chosen for their ground.
    algorithm: (seed) => ({ ...derive(seed), ...seeds }),
    token: {
      ...seeds,
      colorPrimaryBg: palette.primarySoft,
      colorPrimaryBgHover: palette.primarySoft,
      colorPrimaryBorder: palette.primary,
      colorLinkHover: palette.text,
      colorInfoBg: palette.infoSoft,
      colorSuccessBg: palette.successSoft,
      colorWarningBg: palette.warningSoft,
      colorErrorBg: palette.dangerSoft,
      colorInfoBorder: palette.infoSoft,
      colorSuccessBorder: palette.successSoft,
      colorWarningBorder: palette.warningSoft,
      colorErrorBorder: palette.dangerSoft,
      colorBgLayout: palette.bg,
      colorBgContainer: palette.surface,
      colorBgElevated: palette.raised,
      colorBorder: palette.borderStrong,
      colorBorderSecondary: palette.border,
      colorText: palette.text,
      colorTextSecondary: palette.textSoft,
      colorTextTertiary: palette.textFaint,
      colorTextPlaceholder: palette.textFaint,
      colorTextLightSolid: palette.onPrimary,
      colorBgSpotlight: palette.text,
      fontFamily: 'var(--lz-font)',
      fontFamilyCode: 'var(--lz-font-mono)',
      borderRadius: 6,
      borderRadiusLG: 10,
      motion,
      motionDurationMid: '0.12s',
      motionDurationSlow: '0.18s',
    },
    components: {
      Button: { primaryShadow: 'none', defaultShadow: 'none', dangerShadow: 'none' },
      Form: { itemMarginBottom: 16, verticalLabelPadding: '0 0 4px', labelColor: palette.textSoft },
      Segmented: {
        trackBg: palette.neutralSoft,
        itemSelectedBg: mode === 'dark' ? palette.borderStrong : palette.surface,
      },
      // At this height a calendar fits above or below any input in a window 720 high.
      DatePicker: { cellHeight: 22 },
      Checkbox: { colorWhite: palette.onPrimary, colorBorder: palette.textFaint },
      Radio: { colorWhite: palette.onPrimary, colorBorder: palette.textFaint },
      Table: {
        headerBg: palette.sunken,
        headerColor: palette.textSoft,
        headerSplitColor: 'transparent',
        rowHoverBg: palette.sunken,
      },
    },
  };
}
