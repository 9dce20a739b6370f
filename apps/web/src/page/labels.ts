import { asFlags, type OptionStyle } from "@plancast/report";
import type { ViewName } from "../answer.js";
import { TITLES } from "../views/view.js";
import type { FileField, ValueField } from "./fields.js";
import { FORMS } from "./forms.js";

export const fieldsOf = (view: ViewName): readonly (FileField & Partial<ValueField>)[] => [
  ...FORMS[view].files,
  ...FORMS[view].values,
];

/** The page's style: an option by the label of its field, in this view or else another. Only the command has the rest. */
export function asLabelIn(view: ViewName): OptionStyle {
  return (option) => {
    // A script's numbered arguments are typed in the same field as its named ones.
    const name = option.name === "args" ? "nvargs" : option.name;
    const home = [view, ...(Object.keys(FORMS) as ViewName[])].find((each) =>
      fieldsOf(each).some(({ key }) => key === name),
    );
    const field = home && fieldsOf(home).find(({ key }) => key === name);
    if (!field) return `the command line's ${asFlags(option)}`;
    if (home !== view) return `${TITLES[home]}'s field "${field.label}"`;
    if (option.isOn === true && field.kind === "check") return `“${field.label}”`;
    const values = option.isOn === undefined ? option.values : [option.isOn ? "yes" : "no"];
    return values.length === 0
      ? `“${field.label}”`
      : `“${field.label}: ${values.map((each) => each || '""').join(", ")}”`;
  };
}
