import type { Directory } from '../../core/directory/directory.ts';
import type { CellValue, Column, Field, Fields, FieldValue, Row } from '../../core/fields/schema.ts';
import { isEmpty } from '../../core/fields/values.ts';
import { type Flow, kindKey } from '../../core/flow/flow.ts';
import type { Instance } from '../../core/instance.ts';
import { listOf, own } from '../../core/names.ts';
import type { LogEntry } from '../../core/step.ts';
import { dateIn } from '../../core/time/calendar.ts';
import type { Tags } from './fill.ts';

/** As a document's head prints them: an ordinary, open document has neither mark. */
const URGENCY = { normal: '', urgent: '加急', critical: '特急' };
const SECRECY = ['', '内部', '秘密', '机密', '绝密'];
const MONEY = new Intl.NumberFormat('en', { minimumFractionDigits: 2 });

export interface Source {
  instance: Instance;
  flow: Flow;
  /** Up to the step that ordered the file. */
  log: readonly LogEntry[];
  fields: Fields;
  directory: Directory;
  timeZone: string;
}

function chineseDate(date: string): string {
  const [year, month, day] = date.split('-').map(Number);
  return `${year}年${month}月${day}日`;
}

function cellOf(type: Field['type'], value: FieldValue | undefined, directory: Directory): string | boolean | null {
  if (isEmpty(value)) return null;
  if (typeof value === 'boolean') return value;
  const write = (entry: string) => {
    if (type === 'money') return MONEY.format(Number(entry));
    if (type === 'date') return chineseDate(entry);
    if (type === 'person' || type === 'people') return directory.nameOf(entry);
    return type === 'department' || type === 'departments' ? (directory.unit(entry)?.name ?? entry) : entry;
  };
  return listOf<CellValue>(value as CellValue)
    .map(String)
    .map(write)
    .join('、');
}

const numbered = (rows: Tags[]): Tags[] => rows.map((row, index) => ({ no: String(index + 1), ...row }));

/** Each under its label and its key. */
function fieldTags(fields: readonly (Field | Column)[], values: Fields, directory: Directory): Tags {
  const tagsOf = (field: Field | Column, name: string): [string, Tags[string]][] => {
    const value = own(values, field.key);
    if (field.type === 'table') {
      const rows = (value ?? []) as Row[];
      return [[name, numbered(rows.map((row) => fieldTags(field.columns ?? [], row, directory)))]];
    }
    const cell = cellOf(field.type, value, directory);
    if (field.type !== 'longText') return [[name, cell]];
    const lines = String(cell ?? '').split(/\r?\n/);
    const paragraphs = lines.filter((line) => line.trim()).map((line) => ({ text: line.trim() }));
    return [
      [name, cell],
      [`${name}.paragraphs`, paragraphs],
    ];
  };
  return Object.fromEntries([
    ...fields.flatMap((field) => tagsOf(field, field.label ?? field.key)),
    ...fields.flatMap((field) => tagsOf(field, field.key)),
  ]);
}

/** What was withdrawn is left out. */
function opinionsOf({ log, flow, timeZone }: Source, status?: string): Tags[] {
  const undone = new Set(log.map(({ undoes }) => undoes));
  const { statuses, disposals } = flow.file;
  const signed = log.filter(
    (entry) => entry.who && entry.status && !undone.has(entry.step) && (entry.disposal || entry.opinion),
  );
  return numbered(
    signed
      .filter((entry) => status === undefined || entry.status === status)
      .map((entry) => ({
        status: statuses.find(({ key }) => key === entry.status)?.name ?? entry.status ?? null,
        disposal: disposals.find(({ key }) => key === entry.disposal)?.name ?? null,
        person: entry.who?.name ?? null,
        department: entry.who?.department ?? null,
        opinion: entry.opinion ?? null,
        date: chineseDate(dateIn(timeZone, entry.at)),
      })),
  );
}

/** People's own files, less those of a kind that is hidden from anyone. */
function attachmentsOf({ instance, flow }: Source): Tags[] {
  const hidden = flow.file.statuses.flatMap(({ key }) => flow.settings(key).files?.hide ?? []);
  const isOpen = (kind = '') => !hidden.includes(kind) && !own(instance.concealed, kindKey(kind));
  const listed = instance.attachments.filter(({ template, kind }) => !template && isOpen(kind));
  return numbered(listed.map(({ name, kind = null }) => ({ name: name.replace(/(?<=.)\.\w+$/, ''), kind })));
}

export function tagsOf(source: Source): Tags {
  const { instance, flow, log, fields, directory, timeZone } = source;
  const { company, department } = directory.placeOf(directory.postOf(instance.starter));
  const values = fieldTags(flow.fields, fields, directory);
  const filled = flow.fields.filter(({ key, type }) => type !== 'table' && values[key] !== null);
  return {
    ...values,
    'wf.title': instance.title,
    'wf.number': instance.documentNumber ?? null,
    'wf.flow': flow.name,
    'wf.urgency': URGENCY[instance.urgency],
    'wf.secrecy': SECRECY[instance.secrecy] ?? null,
    'wf.starter': directory.nameOf(instance.starter.person),
    'wf.department': department?.name ?? null,
    'wf.company': company?.name ?? null,
    'wf.startedOn': chineseDate(dateIn(timeZone, instance.startedAt)),
    'wf.date': chineseDate(dateIn(timeZone, log.at(-1)?.at ?? instance.startedAt)),
    'wf.fields': numbered(filled.map(({ key, label = key }) => ({ label, value: values[key] ?? null }))),
    'wf.attachments': attachmentsOf(source),
    'wf.opinions': opinionsOf(source),
    ...Object.fromEntries(flow.file.statuses.map(({ key }) => [`wf.opinions.${key}`, opinionsOf(source, key)])),
  };
}
