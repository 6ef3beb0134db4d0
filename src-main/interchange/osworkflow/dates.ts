import { TZDate } from '@date-fns/tz';

const MONTHS = 'JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC'.split(' ');
const YEAR_FIRST = /^(?<year>[1-9]\d{3})[-/.年](?<month>\d\d?)[-/.月](?<day>\d\d?)日?/;
/** Oracle's own format, with English or Chinese settings. */
const ORACLE = /^(?<day>\d\d?)[- ](?<month>[A-Z]{3}|\d\d?(?=月))月? ?[- ](?<year>[1-9]\d{3}|\d\d)/;
const TIME =
  /^(?:[ T]+(\d\d?)[:.]([0-5]\d)(?:[:.]([0-5]\d)([.,]\d+)?)?)? ?(AM|PM|上午|下午)? ?(Z|[-+][01]\d(?::?[0-5]\d)?)?$/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)$/;
/** Chinese Windows names the half of the day before the time. */
const HALF_FIRST = / ?(上午|下午) ?([\d:]+)$/;
/** Less those twelve digits that could as well be a date with its hour and minute. */
const MILLISECONDS = /^(?!20\d\d[01]\d[0-3]\d[0-2]\d[0-5]\d$)-?\d{11,13}$/;

/** Milliseconds since 1970. Undefined also for 01/02/2009, which could be either of two days. */
export function instantOf(cell: string, timeZone: string): number | undefined {
  if (MILLISECONDS.test(cell)) return Number(cell);
  const text = cell.normalize('NFKC').toUpperCase().replace(COMPACT, '$1-$2-$3 $4:$5:$6').replace(HALF_FIRST, ' $2 $1');
  const date = YEAR_FIRST.exec(text) ?? ORACLE.exec(text);
  const time = date && TIME.exec(text.slice(date[0].length));
  if (!date?.groups || !time) return undefined;
  const { year = '', month = '', day } = date.groups;
  const [, hours = 0, minutes = 0, seconds = 0, fraction = '', half, offset] = time;
  if (half && /AM|上午/.test(half) && Number(hours) > 12) return undefined;
  const century = year.length === 4 ? 0 : Number(year) < 50 ? 2000 : 1900;
  const index = /\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month);
  const hour = half ? (Number(hours) % 12) + (/PM|下午/.test(half) ? 12 : 0) : Number(hours);
  const zone = offset === 'Z' ? 'UTC' : (offset ?? timeZone);
  const instant = new TZDate(Number(year) + century, index, Number(day), hour, Number(minutes), Number(seconds), zone);
  const isReal = instant.getMonth() === index && instant.getDate() === Number(day);
  return isReal ? instant.getTime() + Math.floor(Number(`0${fraction.replace(',', '.')}`) * 1000) : undefined;
}
