// What the plan resolves, and what is left for a person.

const LEFT_AT_FIRST = 8;

function planCard() {
  const { plan, summary, findings } = audit;
  if (!plan || !findings.length) return null;
  const { top_causes: causes, resolved } = summary.after_plan;
  // A cause that only the plan brings about has no view of its own.
  const name = (cause) => (audit.causeOf(cause.id) ? causeLink(cause) : h("span", causeName(cause.cause)));
  const line = (cause) => h("li.line", name(cause), badge(worstOf(cause)), h("b", number(cause.findings)));
  const lines = resolved ? causes.map(line) : [];
  const rest = lines.splice(LEFT_AT_FIRST);
  const unlisted = Object.values(summary.after_plan.findings).reduce((sum, count) => sum + count);
  const beyond = unlisted - causes.reduce((sum, cause) => sum + cause.findings, 0);
  return card(
    "The plan",
    h(
      "div.parted",
      h("p.faint", defined("plan")),
      h("p", h("b", `${plan.promise}.`)),
      h("p.faint", `The audit folder holds ${plan.holds}.`),
      planLinks(),
      lines.length > 0 && h("ul", lines),
      rest.length > 0 &&
        h(
          "details",
          h("summary", `${counted(rest.length, "more cause")}`),
          h("ul", rest, beyond > 0 && h("li.faint", `and ${counted(beyond, "finding")} of smaller causes`)),
        ),
    ),
  );
}
