// The list of controls. Each shortcut in it is a button too, for devices that have no key for it.
import { BUTTON_BINDINGS, type Device, SHORTCUT_BINDINGS, entriesOf, labelOf } from "../controls/bindings";
import { byId, element } from "./dom";

const keys = (...labels: (string | undefined)[]) =>
  element("span", {}, ...labels.flatMap((label) => (label ? [element("kbd", {}, label)] : [])));

export function fillHelp(device: Device): void {
  const hasKeys = device === "keyboard";
  const row = (deed: string, ...labels: (string | undefined)[]) =>
    element("div", { className: "row" }, deed, keys(...labels));
  const buttons = entriesOf(BUTTON_BINDINGS).map(([button, { deed, mouse }]) =>
    row(deed, labelOf(button, device), hasKeys ? mouse?.[1] : undefined),
  );
  const shortcuts = entriesOf(SHORTCUT_BINDINGS).map(([shortcut, { deed, key, pad }]) => {
    const label = { keyboard: key[1], gamepad: pad?.[1], touch: undefined }[device];
    const button = element("button", { className: "row" }, deed, keys(label));
    button.dataset.shortcut = shortcut;
    return button;
  });
  byId("help-list").replaceChildren(
    row("Move", labelOf("move", device)),
    row("Look", labelOf("look", device)),
    ...buttons,
    ...(hasKeys ? [row("Scrub", "←", "→")] : []),
    ...shortcuts,
  );
}
