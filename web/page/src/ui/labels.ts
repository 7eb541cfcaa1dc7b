// The next station's name over its place, and the ring where the grapple would catch.
import { type Camera, Vector3 } from "three";
import type { Station } from "../core/protocol";
import { byId, setText } from "./dom";

/** How high above its station a name floats, in metres. */
const LABEL_HEIGHT = 2.2;

function pin(id: string, point: Vector3 | undefined, camera: Camera): void {
  const [label, at] = [byId(id), point?.clone().project(camera)];
  label.hidden = !at || Math.abs(at.z) > 1;
  if (at) label.style.translate = `${((1 + at.x) * innerWidth) / 2}px ${((1 - at.y) * innerHeight) / 2}px`;
}

export function placeLabels(next: Station | undefined, anchor: Vector3 | undefined, camera: Camera): void {
  setText("next", next?.name ?? "");
  pin(
    "next",
    next && new Vector3(...next.up).multiplyScalar(LABEL_HEIGHT).add(new Vector3(...next.position)),
    camera,
  );
  pin("anchor", anchor, camera);
}
