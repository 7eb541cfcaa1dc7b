// What to press at each station of the course. A control's name in braces stands for its key or button.
import { type Control, type Device, labelOf } from "../controls/bindings";
import { element } from "./dom";

const ANYWHERE = "{move} to move, {look} to look, {jump} to jump, vault or mantle.";

const ADVICE = new Map([
  ["stairs", "{move} to move, {look} to look. Stairs need no button."],
  ["doorway", "{move} to go through. The sill will not trip you."],
  ["ramps", "Hold {sprint} to sprint over the ramps."],
  ["crate", "Run at the crate and press {jump} to vault it."],
  ["low ledge", "Press {jump} at the ledge to climb onto it."],
  ["high ledge", "Press {jump} at the wall to pull yourself up."],
  ["gap", "Run, and hold {jump} from the edge."],
  ["sprint jump", "Hold {sprint} for speed, then {jump} from the edge."],
  ["double jump", "Hold {sprint}, {jump} from the edge, then {jump} again in the air."],
  ["spin", "Hold {sprint}, slide with {crouch} and {jump}. In the air, {spin} and {jump} again."],
  ["lift", "{move} onto the violet lift, and ride it up."],
  ["turntable", "{move} onto the turntable. It carries and turns you."],
  ["ice", "{move} onto the ice, and try to stop."],
  ["conveyor", "{move} onto the yellow belt. It adds its speed to yours."],
  ["slide", "Hold {sprint} down the slope, and hold {crouch} to slide under the beam."],
  ["air mantle", "{jump}, {jump} again, and keep moving toward the ledge."],
  ["hang", "{jump} twice toward the edge to catch it. Keep moving forward to pull up."],
  ["run up", "Hold {sprint} straight at the wall and {jump} to run up it, then {jump} again."],
  ["wall run", "Hold {sprint}, and {jump} along a panel to run on it. {jump} across to the next."],
  ["rope", "Hold {sprint}, {jump} and hold {grab} to catch a rope. {jump} on to the next."],
  ["bar", "Hold {sprint}, {jump} and hold {grab} to swing on a bar. {jump} on to the next."],
  ["grapple", "Aim at the beam until the green ring shows. {jump}, and hold {grapple} to swing."],
  ["swim", "Leap into the pool. {crouch} dives, and {jump} swims up and climbs out."],
  ["ladder", "{move} into the ladder to climb it. {crouch} slides down."],
  ["grips", "Hold {climb} and move into the green wall."],
  ["climb", "Hold {climb} and move into the wall. Any wall will do."],
  ["wall jump", "Hold {sprint} under the hanging wall, {jump} at the far one, and {jump} from wall to wall."],
  ["door", "Walk into the door, or press {use}."],
  ["load", "{use} picks the box up and puts it down. {grab} throws it."],
  ["seat", "{use} at the bench sits down, and stands up again."],
  ["finish", "That was the course. Drop a level of your own on the page, and {move} through that."],
]);

export function adviceFor(station: string | undefined, device: Device): (Node | string)[] {
  const parts = (ADVICE.get(station ?? "") ?? ANYWHERE).split(/[{}]/);
  return parts.map((part, at) => (at % 2 ? element("kbd", {}, labelOf(part as Control, device)) : part));
}
