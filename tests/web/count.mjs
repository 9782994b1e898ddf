// A reporter for Node's test runner that prints only the totals.
export default async function* count(events) {
  const totals = { "test:pass": 0, "test:fail": 0 };
  for await (const { type } of events) if (type in totals) totals[type]++;
  yield `${totals["test:pass"]} passed, ${totals["test:fail"]} failed\n`;
}
