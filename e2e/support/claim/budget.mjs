export default ({ fields }) => ({ fields: { remaining: 900 - fields.total } });
