// The parts of the runner, in metres for one of the usual height. Each has +Y along it and +Z to its front.
import {
  type BufferGeometry,
  CapsuleGeometry,
  Group,
  LatheGeometry,
  type Material,
  Mesh,
  MeshPhongMaterial,
  SphereGeometry,
  SplineCurve,
  TorusGeometry,
  Vector2,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";

export const USUAL_HEIGHT = 1.8;

const paint = (color: string, shininess = 8, specular = "#181818") =>
  new MeshPhongMaterial({ color, shininess, specular });
const [TROUSERS, GEAR, WHITE] = [paint("#27344d"), paint("#171c28"), paint("#f4f4f0", 50, "#555")];
const VISOR = paint("#0d1a2e", 90, "#9cf");
export const JACKETS = { player: paint("#ff6f14"), other: paint("#3380f2") };

/** A limb one unit long, with these radii at even steps along it. */
function turned(...radii: number[]): BufferGeometry {
  const profile = new SplineCurve(radii.map((radius, at) => new Vector2(radius, at / (radii.length - 1))));
  return new LatheGeometry([new Vector2(0, 0), ...profile.getPoints(12), new Vector2(0, 1)], 16);
}

const ball = (radius: number) => new SphereGeometry(radius, 18, 12);
const block = (x: number, y: number, z: number, radius: number) => new RoundedBoxGeometry(x, y, z, 3, radius);

function part(...pieces: [BufferGeometry, Material][]): Group {
  const meshes = pieces.map(([geometry, material]) =>
    Object.assign(new Mesh(geometry, material), { castShadow: true }),
  );
  return new Group().add(...meshes);
}

export function sideParts(jacket: Material) {
  return {
    shoulder: part([ball(0.062), jacket]),
    upperArm: part([turned(0.06, 0.056, 0.05, 0.045), jacket]),
    elbow: part([ball(0.046), jacket]),
    forearm: part(
      [turned(0.045, 0.047, 0.038, 0.028), jacket],
      [turned(0.044, 0.039).scale(1, 0.12, 1).translate(0, 0.62, 0), WHITE],
    ),
    hand: part([ball(0.045).scale(0.85, 1.2, 1), GEAR]),
    thigh: part([turned(0.086, 0.086, 0.075, 0.061), TROUSERS]),
    knee: part([ball(0.062), TROUSERS]),
    shin: part([turned(0.06, 0.063, 0.049, 0.038), TROUSERS]),
    shoe: part(
      [block(0.1, 0.03, 0.27, 0.014).translate(0, 0.015, 0), jacket],
      [block(0.094, 0.062, 0.255, 0.03).translate(0, 0.045, 0), WHITE],
      [block(0.09, 0.1, 0.13, 0.04).translate(0, 0.07, -0.06), WHITE],
    ),
  };
}

export function trunkParts(jacket: Material) {
  const visor = new SphereGeometry(
    0.119,
    20,
    10,
    0.08 * Math.PI,
    0.84 * Math.PI,
    0.38 * Math.PI,
    0.27 * Math.PI,
  );
  const crest = new TorusGeometry(0.106, 0.018, 8, 20, 0.85 * Math.PI).rotateY(Math.PI / 2).rotateX(-0.55);
  return {
    hips: part([ball(0.125).scale(1.36, 0.95, 0.95), TROUSERS]),
    torso: part([
      turned(0.125, 0.112, 0.116, 0.134, 0.138, 0.1).scale(1.3, 0.92, 0.88).translate(0, 0.1, 0),
      jacket,
    ]),
    chest: part(
      [
        new CapsuleGeometry(0.062, 0.24, 6, 12)
          .rotateZ(Math.PI / 2)
          .scale(1, 1, 1.3)
          .translate(0, -0.005, 0),
        jacket,
      ],
      [block(0.22, 0.29, 0.1, 0.045).translate(0, -0.17, -0.135), GEAR],
      [block(0.14, 0.025, 0.02, 0.008).translate(0, -0.13, -0.182), WHITE],
    ),
    neck: part([turned(0.058, 0.046, 0.046), GEAR]),
    head: part(
      [ball(0.114).scale(0.95, 1.08, 1.03), WHITE],
      [visor.scale(0.96, 1.08, 1.04), VISOR],
      [crest.scale(1, 1.06, 1.02), jacket],
    ),
  };
}
