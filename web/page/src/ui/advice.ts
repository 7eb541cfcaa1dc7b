// What to press at each station of the course. A control's name in braces stands for its key or button.
import { type Control, type Device, labelOf } from "../controls/bindings";
import { element } from "./dom";

const ANYWHERE = "{move} to move, {look} to look, {jump} to jump, vault or mantle.";

const ADVICE = new Map([
  ["stairs", "{move} to move, {look} to look. Stairs need no button."],
  ["doorway", "Go through with {move}. The sill will not trip you."],
  ["ramps", "Hold {sprint} to sprint over the ramps."],
  ["crate", "Run at the crate and press {jump} to vault it."],
  ["low ledge", "Press {jump} at the ledge to climb onto it."],
  ["high ledge", "Press {jump} at the wall to pull yourself up."],
  ["gap", "Run, and hold {jump} from the edge."],
  ["sprint jump", "Hold {sprint} for speed, then {jump} from the edge."],
  ["double jump", "Hold {sprint}, {jump} from the edge, then {jump} again in the air."],
  ["spin", "Hold {sprint}, slide with {crouch}, then {jump}. In the air, press {spin} and {jump} again."],
  ["lift", "Walk onto the violet lift with {move}, and ride it up."],
  ["turntable", "Step on with {move}. It carries and turns you."],
  ["ice", "Run onto the ice with {move}, and try to stop."],
  ["conveyor", "Step on with {move}. The belt adds its speed to yours."],
  ["slide", "Hold {sprint} down the slope, and hold {crouch} to slide under the beam."],
  ["air mantle", "Press {jump}, again in the air, and keep moving toward the ledge."],
  ["hang", "Press {jump} twice to catch the edge. Keep moving forward to pull up."],
  ["run up", "Hold {sprint}, and press {jump} at the wall to run up it. Then {jump} again."],
  ["wall run", "Hold {sprint}, and press {jump} beside a panel. {jump} leaps to the next."],
  ["rope", "Leap with {jump}, and hold {grab} to catch a rope. {jump} leaps off."],
  ["bar", "Leap with {jump}, and hold {grab} to catch a bar. {jump} leaps off."],
  ["grapple", "Aim at the beam until the green ring shows. {jump}, and hold {grapple} to swing."],
  ["swim", "Leap into the pool. {crouch} dives, and {jump} swims up and climbs out."],
  ["ladder", "Walk into the ladder with {move}. {crouch} slides down."],
  ["grips", "Hold {climb} and move into the green wall."],
  ["climb", "Hold {climb} and move into the wall. Any wall will do."],
  ["wall jump", "Hold {sprint} under the hanging wall, {jump} at the far one, and {jump} from wall to wall."],
  ["door", "Walk into the door, or press {use}."],
  ["load", "{use} picks the box up and puts it down. {grab} throws it."],
  ["seat", "{use} at the bench sits down, and stands up again."],
  ["finish", "That was the course. Press {jump} to celebrate, or drop in a level of your own."],
]);

export function adviceFor(station: string | undefined, device: Device): (Node | string)[] {
  const parts = (ADVICE.get(station ?? "") ?? ANYWHERE).split(/[{}]/);
  return parts.map((part, at) => (at % 2 ? element("kbd", {}, labelOf(part as Control, device)) : part));
}
