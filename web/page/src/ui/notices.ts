// What the user is told: what was saved, what is under way, and what went wrong.
import { causeOf } from "../core/cause";
import { byId, setText } from "./dom";

/** How long news stays, in milliseconds. A failure stays until it is closed or replaced. */
const LIFETIME = 8000;

let timer: number | undefined;

function show(kind: "news" | "work" | "failure", text: string): void {
  clearTimeout(timer);
  Object.assign(byId("notice"), { hidden: false, className: `card ${kind}` });
  setText("notice-text", text);
}

export function dismiss(): void {
  byId("notice").hidden = true;
}

export function tell(news: string): void {
  show("news", news);
  timer = setTimeout(dismiss, LIFETIME);
}

/** With no share, the bar only shows that something goes on. */
export function showWork(text: string, share = 0): void {
  show("work", text);
  const bar = byId<HTMLProgressElement>("notice-bar");
  if (share > 0) bar.value = share;
  else bar.removeAttribute("value");
}

export function fail(error: unknown): void {
  show("failure", causeOf(error));
}

/** Does some work, and shows the cause if it throws. */
export function attempt(work: () => void): void {
  try {
    work();
  } catch (error) {
    fail(error);
  }
}
