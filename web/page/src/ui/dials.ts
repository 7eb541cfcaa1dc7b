// A panel with every dial and move, built from the tuning's own description.
import type { Command, Dial, Replies } from "../core/protocol";
import { byId, element } from "./dom";
import { attempt } from "./notices";

/** A slider spans this many times a dial's default, or at least LEAST_SPAN: a whole range is too coarse to drag. */
const SPAN = 3;
const LEAST_SPAN = 1;
const SLIDER_STEPS = 200;

interface Tuner {
  read(): Replies["dials"];
  change(command: Command): void;
}

export class DialsPanel {
  private readonly search = byId<HTMLInputElement>("dial-search");
  /** For each dial and move, how to show its value. */
  private readonly showers = new Map<string, (value: number) => void>();

  constructor(private readonly tuner: Tuner) {
    this.search.oninput = () => this.build();
    byId("dial-defaults").onclick = () => this.change({ to: "reset_dials" });
  }

  build(): void {
    const sought = this.search.value.trim().toLowerCase();
    const { dials, moves } = this.tuner.read();
    const groups = new Map<string, HTMLElement>();
    const add = (title: string, row: HTMLElement) => {
      const open = sought !== "" || title === "walk";
      const group = groups.get(title) ?? element("details", { open }, element("summary", {}, title));
      groups.set(title, group);
      group.append(row);
    };
    this.showers.clear();
    for (const dial of dials.filter(({ name }) => name.includes(sought))) {
      add(dial.name.split(".")[0] ?? "", this.dialRow(dial));
    }
    for (const { name } of moves.filter(({ name }) => name.includes(sought)))
      add("moves", this.moveRow(name));
    byId("dial-list").replaceChildren(...groups.values());
    this.refresh();
  }

  /** After a refusal too, so that a field never shows a value that the game does not have. */
  private change(command: Command): void {
    attempt(() => this.tuner.change(command));
    this.refresh();
  }

  private refresh(): void {
    const { dials, moves } = this.tuner.read();
    dials.forEach(({ name, value }) => this.showers.get(name)?.(value));
    moves.forEach(({ name, on }) => this.showers.get(name)?.(Number(on)));
  }

  private moveRow(name: string): HTMLElement {
    const box = element("input", { type: "checkbox", name });
    box.onchange = () => this.change({ to: "set_move", name, on: box.checked });
    this.showers.set(name, (value) => (box.checked = value !== 0));
    return element("label", { className: "dial" }, name, box);
  }

  private dialRow(dial: Dial): HTMLElement {
    const { name, doc, unit, min, max, usual } = dial;
    const fields = fieldsOf(dial);
    const title = `${doc}\nFrom ${min} to ${max}; ${usual} by default.`;
    const label = element(
      "span",
      {},
      name.slice(name.indexOf(".") + 1).replaceAll("_", " "),
      element("small", {}, unit),
    );
    const row = element("label", { className: "dial", title }, label, ...fields);
    for (const field of fields) {
      field.addEventListener(field.type === "range" ? "input" : "change", () => {
        const value =
          field instanceof HTMLInputElement && field.type === "checkbox"
            ? Number(field.checked)
            : parseFloat(field.value);
        if (Number.isFinite(value)) this.change({ to: "set_dial", name, value });
        else this.refresh();
      });
    }
    this.showers.set(name, (value) => {
      row.classList.toggle("changed", value !== usual);
      fields.forEach((field) =>
        Object.assign(field, field.type === "checkbox" ? { checked: value !== 0 } : { value }),
      );
    });
    return row;
  }
}

function fieldsOf({ name, kind, choices, min, max, usual }: Dial): (HTMLInputElement | HTMLSelectElement)[] {
  if (kind === "switch") return [element("input", { type: "checkbox", name })];
  if (kind === "choice")
    return [element("select", { name }, ...choices.map((text, at) => new Option(text, String(at))))];
  const field = element("input", { type: "number", name, step: kind === "number" ? "any" : "1" });
  if (kind !== "number") return [field];
  const span = Math.max(SPAN * Math.abs(usual), LEAST_SPAN);
  const step = 10 ** Math.floor(Math.log10(span / SLIDER_STEPS));
  const range = { min: String(Math.max(min, -span)), max: String(Math.min(max, span)), step: String(step) };
  return [field, element("input", { type: "range", ariaLabel: name, ...range })];
}
