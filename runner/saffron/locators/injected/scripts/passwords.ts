// What is typed in these fields.
export default (fields) => fields.map((field) => field.value);
