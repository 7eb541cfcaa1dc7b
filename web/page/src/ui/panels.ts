// The side panels, of which one is open at a time.
import { byId } from "./dom";

const PANELS = ["dials", "level", "help"] as const;
type Panel = (typeof PANELS)[number];

export function openPanel(panel: Panel | undefined): void {
  for (const id of PANELS) byId(id).hidden = id !== panel;
  // A field that was being typed in would keep the keys.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  if (panel && document.pointerLockElement) document.exitPointerLock();
}

export function togglePanel(panel: Panel): void {
  openPanel(byId(panel).hidden ? panel : undefined);
}
