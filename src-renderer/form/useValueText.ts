import type { CellValue, Field, FieldValue } from '../../src-main/core/fields/schema.ts';
import { isEmpty } from '../../src-main/core/fields/values.ts';
import { listOf } from '../../src-main/core/names.ts';
import { useNames } from '../shared/directory.ts';
import { useCommon } from '../shared/strings.ts';
import { writeDecimal } from './decimals.ts';

const PEOPLE_NAMED = 200;

/** A value other than a table as people read it; empty where it is unfilled. */
export function useValueText(): (field: Pick<Field, 'type'>, value: FieldValue | undefined) => string {
  const common = useCommon();
  const names = useNames();
  return ({ type }, value) => {
    if (isEmpty(value)) return '';
    const entries = listOf<CellValue>(value as CellValue).map(String);
    switch (type) {
      case 'money':
        return `¥${writeDecimal(type, value)}`;
      case 'number':
        return writeDecimal(type, value);
      case 'boolean':
        return common(value ? 'yes' : 'no');
      case 'person':
      case 'people':
        return names.people(entries, PEOPLE_NAMED);
      case 'department':
      case 'departments':
        return entries.map(names.unit).join(common('separator'));
      default:
        return entries.join(common('separator'));
    }
  };
}
