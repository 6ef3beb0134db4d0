import { useColorMode } from './preferences.ts';

/** Paper, ink, a deep teal for what can be done, and the cinnabar of a seal. Each text colour reads on each ground. */
const light = {
  bg: '#f4f2ed',
  surface: '#ffffff',
  raised: '#ffffff',
  sunken: '#f8f7f3',
  border: '#e4e0d7',
  borderStrong: '#c9c4b8',
  text: '#1f2a2c',
  textSoft: '#4d5a5c',
  textFaint: '#626d6e',
  primary: '#17636a',
  primarySoft: '#e4f0ef',
  onPrimary: '#ffffff',
  seal: '#b3301f',
  success: '#286b3b',
  successSoft: '#e6f2e7',
  warning: '#8a5200',
  warningSoft: '#fcf0da',
  danger: '#b3301f',
  dangerSoft: '#fbeae6',
  info: '#33569b',
  infoSoft: '#e9eef8',
  neutralSoft: '#eeece6',
  nav: '#15292c',
};
export type Palette = typeof light;

const dark: Palette = {
  bg: '#131819',
  surface: '#1b2223',
  raised: '#232c2d',
  sunken: '#171d1e',
  border: '#2d3738',
  borderStrong: '#465354',
  text: '#e5e9e7',
  textSoft: '#b3bebc',
  textFaint: '#9facaa',
  primary: '#68c2c0',
  primarySoft: '#1b3436',
  onPrimary: '#0b1f21',
  seal: '#f08c7a',
  success: '#7cc78f',
  successSoft: '#1c3123',
  warning: '#e5b35e',
  warningSoft: '#372c17',
  danger: '#f08c7a',
  dangerSoft: '#3c221e',
  info: '#94b2ee',
  infoSoft: '#1f2a40',
  neutralSoft: '#293233',
  nav: '#0d1314',
};

export const PALETTES = { light, dark };

/** For what cannot read a CSS variable. In CSS, `textSoft` is `var(--lz-text-soft)`. */
export const usePalette = (): Palette => PALETTES[useColorMode()];
