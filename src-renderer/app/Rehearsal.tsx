import { Button, DatePicker, Dropdown, Input, Select, Table, Tabs } from 'antd';
import { Activity } from 'react';

/**
 * The inbox's kinds of control, drawn out of sight while the engine starts. The first drawing of each, which works out
 * its styles, takes several times as long as any later one.
 */
export function Rehearsal() {
  return (
    <Activity mode="hidden">
      <Tabs items={[{ key: 'only', label: '' }]} />
      <Dropdown menu={{}}>
        <Button />
      </Dropdown>
      <Input prefix=" " />
      <Select allowClear showSearch />
      <DatePicker.RangePicker />
      <Table columns={[{}]} dataSource={[{ key: 'only' }]} rowSelection={{}} pagination={false} />
    </Activity>
  );
}
