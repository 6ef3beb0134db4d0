import { DeleteOutlined, PlusOutlined, VerticalAlignTopOutlined } from '@ant-design/icons';
import { Button, Form, Input, Select, type SelectProps } from 'antd';
import type { Person } from '../../src-main/core/directory/schema.ts';
import { LIMITS } from '../../src-main/core/limits.ts';
import { useReview } from '../operations/impact/useReview.tsx';
import { client } from '../shared/api.ts';
import { useDirectory } from '../shared/directory.ts';
import { FormDialog } from '../shared/FormDialog.tsx';
import { PeoplePicker } from '../shared/pickers/PeoplePicker.tsx';
import { UnitPicker } from '../shared/pickers/UnitPicker.tsx';
import { SECRECY_LEVELS, useSecrecyName } from '../shared/tags.tsx';
import { orderAfter, peopleBeside } from './arrange.ts';
import { filled, shown } from './changes.ts';
import { useT } from './strings.ts';

type Values = Omit<Person, 'order' | 'active'>;

/** Edits `person`, or adds one to `unit`. */
export function PersonDialog({ person, unit, onClose }: { person?: Person; unit?: string; onClose(): void }) {
  const t = useT();
  const review = useReview();
  const directory = useDirectory();
  const secrecyName = useSecrecyName();
  const required = [{ required: true, whitespace: true }];

  async function save(values: Values) {
    const stays = person && person.posts[0]?.unit === values.posts[0]?.unit;
    const saved: Person = {
      ...values,
      id: person?.id ?? values.id.trim(),
      name: values.name.trim(),
      posts: values.posts.map((post) => ({ ...post, title: filled(post.title) })),
      mobile: filled(values.mobile),
      email: filled(values.email),
      active: person?.active ?? true,
      order: stays ? person.order : orderAfter(peopleBeside(directory, values)),
    };
    if (person) await review.require({ people: [saved] });
    return shown(client.directory.savePerson({ person: saved, create: !person }));
  }

  return (
    <FormDialog<Values>
      title={t(person ? 'person.edit' : 'person.add')}
      width={800}
      initial={person ?? { posts: [{ unit, roles: [] }], groups: [], clearance: 0 }}
      onSave={save}
      onClose={onClose}
    >
      <div className="lz-form-columns">
        <Form.Item name="name" label={t('person.name')} rules={required} className="lz-form-third">
          <Input maxLength={LIMITS.name} />
        </Form.Item>
        <Form.Item name="id" label={t('person.id')} rules={required} className="lz-form-third">
          <Input disabled={person !== undefined} maxLength={LIMITS.id} />
        </Form.Item>
        <Form.Item name="clearance" label={t('person.clearance')} className="lz-form-third">
          <Select options={SECRECY_LEVELS.map((value) => ({ value, label: secrecyName(value) }))} />
        </Form.Item>
      </div>
      <Posts />
      <div className="lz-form-columns">
        <Form.Item name="manager" label={t('person.manager')}>
          <PeoplePicker except={person && [person.id]} />
        </Form.Item>
        <Form.Item name="groups" label={t('person.groups')}>
          <Tags known={directory.people.flatMap(({ groups }) => groups)} placeholder={t('person.tagsHint')} />
        </Form.Item>
        <Form.Item name="mobile" label={t('person.mobile')}>
          <Input type="tel" maxLength={LIMITS.name} />
        </Form.Item>
        <Form.Item name="email" label={t('person.email')}>
          <Input inputMode="email" maxLength={LIMITS.name} />
        </Form.Item>
      </div>
    </FormDialog>
  );
}

function Posts() {
  const t = useT();
  const roles = useDirectory().people.flatMap(({ posts }) => posts.flatMap((post) => post.roles));
  return (
    <Form.List name="posts">
      {(posts, { add, remove, move }) => (
        <fieldset className="lz-form-list">
          <legend>
            {t('person.posts')} <small>{t('person.postsHint')}</small>
          </legend>
          {posts.map(({ key, name }) => (
            <div key={key} className="lz-form-line">
              <Form.Item name={[name, 'unit']} rules={[{ required: posts.length > 1 }]}>
                <UnitPicker aria-label={t('person.unit')} placeholder={t('person.unit')} />
              </Form.Item>
              <Form.Item name={[name, 'title']} className="lz-form-narrow">
                <Input aria-label={t('person.title')} placeholder={t('person.title')} maxLength={LIMITS.name} />
              </Form.Item>
              <Form.Item name={[name, 'roles']}>
                <Tags known={roles} aria-label={t('person.roles')} placeholder={t('person.roles')} />
              </Form.Item>
              <Button
                type="text"
                icon={<VerticalAlignTopOutlined />}
                title={t('person.makeMain', { number: name + 1 })}
                aria-label={t('person.makeMain', { number: name + 1 })}
                disabled={name === 0}
                onClick={() => move(name, 0)}
              />
              <Button
                type="text"
                icon={<DeleteOutlined />}
                aria-label={t('person.removePost', { number: name + 1 })}
                disabled={posts.length === 1}
                onClick={() => remove(name)}
              />
            </div>
          ))}
          <Button type="dashed" icon={<PlusOutlined aria-hidden />} onClick={() => add({ roles: [] })}>
            {t('person.addPost')}
          </Button>
        </fieldset>
      )}
    </Form.List>
  );
}

function Tags({ known, ...props }: SelectProps<string[]> & { known: string[] }) {
  const options = [...new Set(known)].map((value) => ({ value }));
  return <Select {...props} mode="tags" tokenSeparators={[';', '；', ',', '，']} options={options} />;
}
