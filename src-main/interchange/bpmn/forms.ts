import type { FieldType } from '../../core/fields/schema.ts';
import { own } from '../../core/names.ts';
import { brief } from '../convert/report.ts';
import type { Box, Sketch } from '../convert/sketch.ts';
import type { XmlElement } from '../convert/xml.ts';
import { documentationOf } from './leftovers.ts';

const TYPES: Record<string, FieldType> = {
  string: 'text',
  bigtext: 'longText',
  textarea: 'longText',
  long: 'number',
  double: 'number',
  integer: 'number',
  boolean: 'boolean',
  date: 'date',
  enum: 'choice',
  user: 'person',
  users: 'people',
};

/** Activiti's and Flowable's form properties, and Camunda's form fields. */
const propertiesOf = (element: XmlElement) => [
  ...element.all('extensionElements', 'formProperty'),
  ...element.all('extensionElements', 'formData', 'formField'),
];
const variableOf = (property: XmlElement) => property.get('variable') ?? property.get('id') ?? '';
const hasConstraint = (property: XmlElement, name: string) =>
  property.all('validation', 'constraint').some((constraint) => constraint.get('name') === name);

function declare(sketch: Sketch, property: XmlElement): void {
  const [name, given = 'string'] = [variableOf(property), property.get('type')];
  const values = property.all('value').flatMap((value) => {
    const id = value.get('id');
    return id === undefined ? [] : [[id, brief(value.get('name') ?? id)] as const];
  });
  const known = own(TYPES, given.toLowerCase());
  const type = known === 'choice' && values.length === 0 ? 'text' : (known ?? 'text');
  const initial = property.get('default') ?? property.get('defaultValue');
  const isPlain = initial !== undefined && !/[$#]\{/.test(initial);
  const defaults: Partial<Record<FieldType, string | number | boolean>> = {
    text: initial,
    longText: initial,
    number: Number.isFinite(Number(initial)) ? Number(initial) : undefined,
    boolean: initial === 'true',
    choice: new Map(values).get(initial ?? ''),
  };
  const label = brief(property.get('name') ?? property.get('label') ?? '') || undefined;
  const value = isPlain ? defaults[type] : undefined;
  sketch.variables.declare(name, type, { label, hint: documentationOf(property), default: value });
  const variable = sketch.variables.use(name);
  if (variable.type === 'choice') variable.options = new Map([...(variable.options ?? []), ...values]);
  const constraints = property.all('validation', 'constraint').map((constraint) => constraint.get('name'));
  const lost = [
    ...(known ? [] : [`type="${given}"`]),
    ...(initial !== undefined && value === undefined ? [`default="${brief(initial)}"`] : []),
    ...constraints.filter((constraint) => constraint !== 'required' && constraint !== 'readonly'),
  ].join(', ');
  if (lost) {
    sketch.remark(
      'manual',
      property.line,
      `The field "${variable.key}" does not have its ${lost}. Give it a type, a formula or a rule for that.`,
      `字段“${variable.key}”的 ${lost} 未能转换，请为其设置类型、公式或校验规则。`,
    );
  }
}

/** Declares the fields of the elements' forms, and says which of them the one status for them lets people write. */
export function formOf(
  sketch: Sketch,
  elements: readonly XmlElement[],
  starters: ReadonlySet<string>,
): Pick<Box, 'edit' | 'require'> {
  const [edit, require] = [new Set<string>(), new Set<string>()];
  for (const property of elements.flatMap(propertiesOf)) {
    const name = variableOf(property);
    if (property.get('type') === 'javascript') {
      const script = brief(property.get('default') ?? name);
      sketch.remark('manual', property.line, `The form's script is not run: ${script}`, `表单脚本不会运行：${script}`);
    } else if (!starters.has(name)) {
      declare(sketch, property);
      if (property.get('writable') === 'false' || hasConstraint(property, 'readonly')) continue;
      const needed = property.is('required') || hasConstraint(property, 'required') || property.get('type') === 'enum';
      (needed ? require : edit).add(sketch.variables.use(name).key);
    }
  }
  for (const element of elements) {
    const key = element.get('formKey') ?? element.get('formRef');
    if (!key) continue;
    sketch.remark(
      'changed',
      element.line,
      `The form "${brief(key)}" is not in this file. Only the fields that the process itself names are made.`,
      `表单“${brief(key)}”不在此文件中，仅生成流程本身用到的字段。`,
    );
  }
  return { edit: edit.size > 0 ? [...edit] : undefined, require: require.size > 0 ? [...require] : undefined };
}
