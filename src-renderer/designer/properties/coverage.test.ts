import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { fieldSchema } from '../../../src-main/core/fields/schema.ts';
import { disposalSchema, flowSchema, ruleSchema, statusSchemas } from '../../../src-main/core/flow/schema.ts';

const source = (file) => readFileSync(`src-renderer/designer/${file}.tsx`, 'utf8');
const component = (file, name) => source(file).match(new RegExp(`function ${name}\\b.*?\\n}\\n`, 's'))[0];
const status = (file, ...names) => [
  source('properties/StatusProperties'),
  ...names.map((name) => component(`properties/${file}`, name)),
];

/** Where each part of a flow file has its controls. */
const PANELS = {
  flow: [flowSchema, source('properties/FlowProperties')],
  disposal: [disposalSchema, source('properties/DisposalProperties')],
  field: [fieldSchema, source('fields/FieldProperties'), source('fields/Definition')],
  start: [statusSchemas.start, ...status('held', 'StartSettings', 'HeldSettings')],
  task: [statusSchemas.task, ...status('held', 'TaskSettings', 'HeldSettings')],
  auto: [statusSchemas.auto, ...status('automatic', 'AutoSettings')],
  split: [statusSchemas.split, ...status('automatic', 'SplitSettings')],
  join: [statusSchemas.join, ...status('automatic', 'JoinSettings')],
  subflow: [statusSchemas.subflow, ...status('onward', 'SubflowSettings')],
  handoff: [statusSchemas.handoff, ...status('onward', 'HandoffSettings')],
  end: [statusSchemas.end, ...status('onward', 'EndSettings')],
};
const inner = (schema) =>
  schema instanceof z.ZodOptional || schema instanceof z.ZodArray ? inner(schema.unwrap()) : schema;
const { task, auto, end } = statusSchemas;
const NESTED = {
  deadline: [inner(task.shape.deadline), component('controls/Deadline', 'DeadlineSection')],
  files: [inner(task.shape.files), component('properties/files', 'FileRights')],
  generate: [inner(task.shape.generate), component('properties/files', 'GeneratedCard')],
  call: [inner(auto.shape.call).options[1], component('properties/automatic', 'AutoSettings')],
  filing: [inner(end.shape.filing), component('properties/files', 'FilingSettings')],
  distribute: [inner(end.shape.distribute), component('properties/onward', 'EndSettings')],
};
/** Made by drawing, in a list of their own, or by renaming. */
const ELSEWHERE = ['format', 'key', 'position', 'statuses', 'disposals', 'fields', 'columns'];

test('there is a panel for every kind of status', () => {
  expect(Object.keys(PANELS)).toEqual(expect.arrayContaining(Object.keys(statusSchemas)));
});

test.each(Object.entries({ ...PANELS, ...NESTED }))(
  'every setting of a %s is bound to a control',
  (_, [schema, ...sources]) => {
    const bound = [...sources.join().matchAll(/\bbind\w*\('(\w+)'/g)].map(([, key]) => key);
    expect(Object.keys(schema.shape).filter((key) => ![...bound, ...ELSEWHERE].includes(key))).toEqual([]);
  },
);

test('the rule builder offers every term', () => {
  const offered = source('controls/RuleTerm').match(/NEW_TERMS.*?= \{(.*?)\};/s)[1];
  expect(Object.keys(ruleSchema.shape).filter((key) => !offered.includes(` ${key}:`))).toEqual(['except']);
});
