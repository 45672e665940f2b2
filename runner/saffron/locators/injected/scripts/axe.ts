// The three things that replay/assertions/axe.py asks of axe-core in one document.
export default async (axe, { task, skip, context, exclude, partials }) => {
  if (task === "rules") return axe.getRules().map((rule) => rule.ruleId);
  // Preloading would send requests that the page never made.
  const rules = Object.fromEntries(skip.map((rule) => [rule, { enabled: false }]));
  const options = { rules, preload: false, resultTypes: ["violations"] };
  if (task === "run") {
    const scope = () => ({ ...context, exclude: [...(context.exclude ?? []), ...exclude] });
    const frames = axe.utils.getFrameContexts(scope(), options);
    return { frames, partial: JSON.stringify(await axe.runPartial(scope(), options)) };
  }
  const { violations } = await axe.finishRun(
    partials.map((partial) => JSON.parse(partial)),
    options,
  );
  return violations.flatMap((rule) =>
    rule.nodes.map((node) => ({
      rule: rule.id,
      help: rule.help,
      impact: node.impact ?? rule.impact,
      // Of several ways to mend it, none is the cause.
      detail: [...node.all, ...node.none, ...(node.any.length === 1 ? node.any : [])][0]?.message ?? "",
      path: node.target,
    })),
  );
};
