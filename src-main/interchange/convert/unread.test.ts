import { expect, test } from 'vitest';
import { converted, fixture } from './converted.testing.ts';

const said = ({ remarks }) => remarks.map(({ message }) => message.en);
const bpmn = (inside = '', outside = '') => `<definitions>${outside}
  <process id="p"><documentation>Loans</documentation><startEvent id="s"/><endEvent id="e"/>${inside}
    <userTask id="a" assignee="amy"><extensionElements>
      <formProperty id="sum" type="long"><documentation>In yuan</documentation></formProperty>
    </extensionElements></userTask>
    <sequenceFlow id="in" sourceRef="s" targetRef="a"><documentation>Hand it in</documentation></sequenceFlow>
    <sequenceFlow id="out" sourceRef="a" targetRef="e"><documentation>Pays at once</documentation></sequenceFlow>
  </process></definitions>`;

test('documentation becomes the description and hints', () => {
  const { flows, remarks } = converted(bpmn());
  const [{ description, fields, disposals }] = flows;
  expect([description, fields[0].hint, remarks]).toEqual(['Loans', 'In yuan', []]);
  expect(disposals.flatMap(({ hint }) => hint ?? [])).toEqual(['Hand it in', 'Pays at once']);
});

test('what a BPMN file only informs of is reported, and needs nobody', () => {
  const text = bpmn(
    '<textAnnotation id="t"><text>Ask first</text></textAnnotation><dataObject id="d"/>',
    '<collaboration><participant id="bank" name="Bank"/></collaboration>',
  )
    .replace(
      '"amy">',
      '"amy" candidateGroups="heads" priority="80" async="true"><documentation>Check it</documentation>',
    )
    .replace('Loans', 'long '.repeat(200));
  const result = converted(text);
  expect(said(result).toSorted()).toEqual([
    '"Bank" has no steps to follow, so it is left out.',
    '"a" names its handlers more exactly, so these are left out: heads.',
    'An annotation is left out: Ask first',
    'The flow has no room for the documentation of "a": Check it',
    expect.stringContaining('documentation of "p": long long'),
    'The priority 80 of "a" is left out.',
    'These have no counterpart, and are left out: <dataObject>, async.',
  ]);
  expect([result.complete, result.flows[0].statuses.filter(({ note }) => note)]).toEqual([true, []]);
});

test('the condition of a default flow is reported', () => {
  const text = bpmn()
    .replace('"amy"', '"amy" default="out"')
    .replace('<documentation>Pays at once</documentation>', '<conditionExpression>sum > 1</conditionExpression>');
  expect(converted(text).remarks).toMatchObject([
    { kind: 'changed', message: { en: expect.stringMatching(/"out".*sum > 1/) } },
  ]);
});

test('a listener of an unknown kind needs a person', () => {
  const result = converted(bpmn('<extensionElements><eventListener class="org.example.Audit"/></extensionElements>'));
  expect([result.complete, said(result)]).toEqual([
    false,
    ['What <eventListener> on line 2 does is not carried over.'],
  ]);
});

test('what a descriptor does not use is reported, and needs nobody', () => {
  const text = fixture('contract.xml')
    .replace('<splits>', '<layout/><splits><split id="9"><unconditional-result status="Queued" step="2"/></split>')
    .replace('step="1" owner', 'step="1" display-name="Draft" owner');
  const result = converted(text);
  expect(said(result)).toContain('Nothing leads to split 9, so it is left out.');
  expect(said(result)).toContain('These have no counterpart, and are left out: display-name, <layout>.');
  expect(result.complete).toBe(true);
});
