// The form for the variables that have no place on a board.

import { box, make } from "./dom.js";

/** @import { Entry } from "./entries.js" */
/** @import { Group } from "./pack.d.ts" */

/** @param {Group} group */
const isTicked = ({ choices, count }) => choices.length === 1 && count === null;

/** @param {Group} group @param {(value: string) => void} enter */
function controlFor(group, enter) {
  if (isTicked(group)) {
    const tick = make("input", { type: "checkbox", onchange: () => enter(tick.checked ? group.choices[0].key : "") });
    return tick;
  }
  const options = [{ key: "" }, ...group.choices].map((each) =>
    make("option", { value: each.key }, ("symbol" in each && each.symbol) || each.key),
  );
  const control = group.choices.length ? make("select", {}, ...options) : make("input", { autocomplete: "off" });
  control.onchange = () => enter(control.value.trim());
  return control;
}

/** @param {Group[]} groups @param {(number: number, value: string) => void} enter */
export function formOf(groups, enter) {
  const places = groups.flatMap((group) => group.places.map((_, at) => ({ group, at })));
  const fields = places.flatMap(({ group, at }, number) => {
    if (!group.labels) return [];
    const [heading, name] = group.labels[at];
    const control = controlFor(group, (value) => enter(number, value));
    control.dataset.blank = `${number}`;
    const row = make("label", { className: isTicked(group) ? "ticked" : "" }, make("span", {}, name), control);
    return [{ number, heading, control, row }];
  });
  const families = [...Map.groupBy(fields, ({ heading }) => heading)].map(([heading, some]) =>
    make("fieldset", {}, heading && make("legend", {}, heading), ...some.map(({ row }) => row)),
  );

  /** @param {Entry[]} entries */
  function show(entries) {
    for (const { number, control, row } of fields) {
      const { value, isRevealed = false } = entries[number];
      Object.assign(control, control.type === "checkbox" ? { checked: Boolean(value) } : { value });
      row.classList.toggle("revealed", isRevealed);
    }
  }

  /** @param {import("./blanks.js").Highlights} wanted */
  function highlight({ wrong, hinted }) {
    for (const { number, control, row } of fields) {
      control.ariaInvalid = `${Boolean(wrong?.blanks?.includes(number))}`;
      row.classList.toggle("hinted", Boolean(hinted?.blanks?.includes(number)));
      if (number === hinted?.blanks?.[0]) row.scrollIntoView({ block: "nearest" });
    }
  }
  return { element: fields.length ? box("form", ...families) : null, show, highlight };
}
