import { stringify } from 'yaml';
import { diceFor } from '../../src-main/core/property/random.testing.ts';
import { type SheetFormat, writeSheet } from '../../src-main/interchange/sheets.ts';

const times = <T>(count: number, make: (index: number) => T): T[] => Array.from({ length: count }, (_, at) => make(at));

export const COMPANY = '北岭分公司';
export const staffId = (index: number): string => `s${index}`;

/** A tenth of them are in `COMPANY`. Each `edition` gives everyone another name. */
export async function staffList(people: number, format: SheetFormat, edition: number): Promise<File> {
  const rows = times(people, (index) => {
    const head = index - (index % 25);
    const place = [index < people / 10 ? COMPANY : `第${index % 2}分公司`, `${head / 25}部`, `${index % 3}室`];
    const contact = [`139${10_000_000 + index}`, `${staffId(index)}@example.com`];
    const post = index === head ? ['经理', '经理', ''] : ['专员', '员工', staffId(head)];
    return [staffId(index), `${'赵钱孙李周吴郑王'[(index + edition) % 8]}${index}`, ...place, ...post, ...contact];
  });
  const heading = ['工号', '姓名', '公司', '部门', '处室', '职务', '角色', '上级', '手机', '邮箱'];
  return new File([await writeSheet(format, '名册', [heading, ...rows])], `staff.${format}`);
}

/** Stages of five statuses, each at random a run of approvals, a choice by amount or a split, with ways back. */
export function flowFile(key: string, size: number): File {
  const dice = diceFor(size);
  const statuses: object[] = [{ key: 'draft', kind: 'start', require: ['amount'] }];
  const disposals: object[] = [];
  const link = (from: string, to: string, more = {}) =>
    disposals.push({ key: `d${disposals.length}`, from, to, ...more });
  const rules = [{ role: 'head' }, { role: 'leader' }, { starter: true }, { people: ['lawyer'] }];
  const task = (name: string) => statuses.push({ key: name, handlers: dice.one(rules) });
  let last = 'draft';
  for (let stage = 0; stage < size / 5; stage++) {
    const [first = '', left = '', right = '', meet = '', close = ''] = times(5, (place) => `s${stage}_${place}`);
    const kind = stage % 3 === 0 ? 'run' : dice.one(['choice', 'split']);
    link(last, first);
    for (const name of [left, right, close]) task(name);
    if (kind === 'run') {
      for (const name of [first, meet]) task(name);
      link(first, left);
      link(left, right);
      link(close, stage > 1 ? `s${stage - 2}_4` : 'draft', { against: true });
    } else {
      if (kind === 'split') statuses.push({ key: first, kind: 'split', join: meet }, { key: meet, kind: 'join' });
      else statuses.push({ key: first, kind: 'auto' }, { key: meet, handlers: { starter: true } });
      link(first, left, kind === 'choice' ? { when: `amount > ${1_000 * (1 + dice.below(5))}` } : {});
      link(first, right);
      link(left, meet);
    }
    link(right, meet);
    link(meet, close);
    last = close;
  }
  statuses.push({ key: 'done', kind: 'end' });
  link(last, 'done');
  const flow = { format: 'liuzhuan.flow/1', key, fields: [{ key: 'amount', type: 'number' }], statuses, disposals };
  return new File([stringify(flow, { aliasDuplicateObjects: false })], `${key}.flow.yaml`);
}

/** Each step passes on, large amounts by a step further, or goes back. */
export function descriptor(steps: number): File {
  const result = (step: number) => `old-status="Finished" status="Underway" step="${step}" owner="u${step}"`;
  const action = (id: number, name: string, results: string, more = '') =>
    `<action id="${id}" name="${name}" ${more}><results>${results}</results></action>`;
  const all = times(steps, (index) => {
    const step = index + 1;
    const script = `propertySet.getDouble("amount") &gt; ${step}000`;
    const skip = `<result ${result(step + 2)}><conditions><condition type="beanshell">
      <arg name="script">${script}</arg></condition></conditions></result>`;
    const onward = `${step % 4 === 2 && step + 2 <= steps ? skip : ''}<unconditional-result ${result(step + 1)}/>`;
    const actions = [
      step < steps
        ? action(step * 10, '同意', onward)
        : action(step * 10, '办结', '<unconditional-result old-status="Finished"/>', 'finish="true"'),
      step > 1 ? action(step * 10 + 1, '退回', `<unconditional-result ${result(Math.ceil(step * 0.8) - 1)}/>`) : '',
    ];
    return `<step id="${step}" name="第${step}步"><actions>${actions.join('')}</actions></step>`;
  });
  const start = action(1, '起草', `<unconditional-result ${result(1)}/>`);
  const text = `<workflow><initial-actions>${start}</initial-actions><steps>${all.join('\n')}</steps></workflow>`;
  return new File([text], 'legacy.xml');
}

/** By turns, two tasks side by side and one of two by a condition. It has no drawing. */
export function bpmn(tasks: number): File {
  let arrows = 0;
  const arrow = (from: string, to: string, when?: string) => `<sequenceFlow id="f${arrows++}" sourceRef="${from}"
    targetRef="${to}">${when ? `<conditionExpression>\${${when}}</conditionExpression>` : ''}</sequenceFlow>`;
  const stages = times(tasks / 2, (stage) => {
    const gateway = stage % 2 ? 'parallelGateway' : 'exclusiveGateway';
    const sides = ['gt', 'le'].map((sign) => {
      const task = `${sign}${stage}`;
      const into = arrow(`in${stage}`, task, stage % 2 ? undefined : `amount ${sign} ${stage + 1}00`);
      return `<userTask id="${task}" name="审批${task}" flowable:candidateGroups="g${stage % 7}"/>
        ${into}${arrow(task, `out${stage}`)}`;
    });
    return `<${gateway} id="in${stage}"/><${gateway} id="out${stage}"/>${sides.join('')}
      ${arrow(stage ? `out${stage - 1}` : 'start', `in${stage}`)}`;
  });
  const text = `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:flowable="http://flowable.org/bpmn">
    <process id="process"><startEvent id="start"/><endEvent id="end"/>${stages.join('\n')}
    ${arrow(`out${tasks / 2 - 1}`, 'end')}</process></definitions>`;
  return new File([text], 'process.bpmn');
}

/** OSWorkflow's tables for entries of `descriptor(5)`, numbered from `first`. One in five is still at its last step. */
export function dump(entries: number, first: number): File[] {
  const steps = ['ID,ENTRY_ID,STEP_ID,ACTION_ID,OWNER,START_DATE,FINISH_DATE,DUE_DATE,STATUS,CALLER'];
  const tables = {
    OS_WFENTRY: ['ID,NAME,STATE'],
    OS_CURRENTSTEP: [...steps],
    OS_HISTORYSTEP: [...steps],
    OS_CURRENTSTEP_PREV: ['ID,PREVIOUS_ID'],
    OS_HISTORYSTEP_PREV: ['ID,PREVIOUS_ID'],
    OS_PROPERTYENTRY: ['GLOBAL_KEY,ITEM_KEY,ITEM_TYPE,STRING_VALUE,DATE_VALUE,DATA_VALUE,FLOAT_VALUE,NUMBER_VALUE'],
  };
  for (let entry = first; entry < first + entries; entry++) {
    const isOpen = entry % 5 === 0;
    const on = (day: number) => `20${10 + (entry % 10)}-0${1 + (entry % 9)}-1${day} 09:${10 + (entry % 50)}:00`;
    tables.OS_WFENTRY.push(`${entry},legacy,${isOpen ? 1 : 4}`);
    tables.OS_PROPERTYENTRY.push(`osff_${entry},amount,4,,,,${entry % 900}.5,`);
    for (let step = 1; step <= 5; step++) {
      const [id, table] = [entry * 10 + step, isOpen && step === 5 ? 'OS_CURRENTSTEP' : 'OS_HISTORYSTEP'] as const;
      const [action, end, status, caller] =
        table === 'OS_CURRENTSTEP' ? ['', '', 'Underway', ''] : [step * 10, on(step + 1), 'Finished', `u${step}`];
      tables[table].push([id, entry, step, action, `u${step}`, on(step), end, '', status, caller].join());
      if (step > 1) tables[`${table}_PREV`].push(`${id},${id - 1}`);
    }
  }
  return Object.entries(tables).map(([table, lines]) => new File([lines.join('\n')], `${table}.csv`));
}
