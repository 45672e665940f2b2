// Runs axe-core, which must be loaded, and describes each violation in a line.
export default async ({ include, exclude, impact, skipRules }) => {
  const impacts = ["minor", "moderate", "serious", "critical"];
  const rules = Object.fromEntries(skipRules.map((rule) => [rule, { enabled: false }]));
  const context = include.length ? { include, exclude } : { exclude };
  const { violations } = await globalThis.axe.run(context, { rules, preload: false });
  return violations.flatMap((rule) =>
    rule.nodes
      .filter((node) => impacts.indexOf(node.impact ?? rule.impact) >= impacts.indexOf(impact))
      .map((node) => `${rule.id}: ${rule.help}, at ${node.target.join(" ")}`),
  );
};
