//! The walk and run clips of two real rigs, read from `$TRACEUR_DATA/rigs`.

use std::path::Path;

use serde_json::Value;
use traceur::glam::{DAffine3, DQuat, DVec3, DVec4};
use traceur_pose::{Cycle, FootPlanter, Legs, Limb};

use crate::course::Terrain;
use crate::record::{Worst, judge, walks};

/// Samples of each clip.
const SAMPLES: usize = 120;

struct Rig {
    document: Value,
    buffer: Vec<u8>,
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}

impl Rig {
    fn open(name: &str) -> Self {
        let path = Path::new(&std::env::var("TRACEUR_DATA").expect("set TRACEUR_DATA"))
            .join("rigs")
            .join(name);
        let bytes = std::fs::read(&path).unwrap();
        let (json, buffer) = if bytes.starts_with(b"glTF") {
            let end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
            (&bytes[20..end], bytes[end + 8..].to_vec())
        } else {
            (&bytes[..], std::fs::read(path.with_extension("bin")).unwrap())
        };
        Self { document: serde_json::from_slice(json).unwrap(), buffer }
    }

    fn list(&self, key: &str) -> impl Iterator<Item = &Value> {
        self.document[key].as_array().unwrap().iter()
    }

    fn floats(&self, accessor: &Value, width: usize) -> Vec<f64> {
        let accessor = &self.document["accessors"][index(accessor)];
        let view = &self.document["bufferViews"][index(&accessor["bufferView"])];
        let bytes = &self.buffer[index(&view["byteOffset"]) + index(&accessor["byteOffset"])..];
        let floats = bytes.chunks(4).take(index(&accessor["count"]) * width);
        floats.map(|float| f32::from_le_bytes(float.try_into().unwrap()).into()).collect()
    }

    fn property(&self, clip: &Value, node: usize, path: &str, time: f64) -> Option<DVec4> {
        let width = if path == "rotation" { 4 } else { 3 };
        let vector =
            |numbers: &[f64]| DVec4::from_array(std::array::from_fn(|axis| numbers[axis % width]));
        let mut channels = clip["channels"].as_array().into_iter().flatten();
        let Some(channel) = channels
            .find(|channel| channel["target"]["node"] == node && channel["target"]["path"] == path)
        else {
            let rest = self.document["nodes"][node][path].as_array()?;
            return Some(vector(&rest.iter().filter_map(Value::as_f64).collect::<Vec<_>>()));
        };
        let sampler = &clip["samplers"][index(&channel["sampler"])];
        let (times, values) =
            (self.floats(&sampler["input"], 1), self.floats(&sampler["output"], width));
        let next = times.partition_point(|&key| key <= time).min(times.len() - 1);
        let last = next.saturating_sub(1);
        let [from, to] = [last, next].map(|key| vector(&values[key * width..]));
        let to = if width == 4 && from.dot(to) < 0.0 { -to } else { to };
        Some(from.lerp(
            to,
            ((time - times[last]) / (times[next] - times[last]).max(1e-9)).clamp(0.0, 1.0),
        ))
    }

    fn transform(&self, clip: &Value, node: usize, time: f64) -> DAffine3 {
        let [scale, rotation, shift] =
            ["scale", "rotation", "translation"].map(|path| self.property(clip, node, path, time));
        let local = DAffine3::from_scale_rotation_translation(
            scale.map_or(DVec3::ONE, DVec4::truncate),
            rotation.map_or(DQuat::IDENTITY, |rotation| DQuat::from_vec4(rotation).normalize()),
            shift.map_or(DVec3::ZERO, DVec4::truncate),
        );
        let is_parent = |other: &Value| {
            other["children"].as_array().is_some_and(|children| children.contains(&node.into()))
        };
        self.list("nodes")
            .position(is_parent)
            .map_or(local, |parent| self.transform(clip, parent, time) * local)
    }

    fn legs(&self, clip: &Value, bones: &[[String; 3]; 2], time: f64) -> [[DVec3; 3]; 2] {
        let node =
            |name: &String| self.list("nodes").position(|node| node["name"] == *name).unwrap();
        bones.each_ref().map(|leg| {
            leg.each_ref().map(|name| self.transform(clip, node(name), time).translation)
        })
    }
}

/// Plays each clip at the rate that keeps pace, at the speeds that it is for.
fn check(file: &str, bones: [&str; 3], sides: [&str; 2], clips: &[(&str, &[f64])]) {
    let rig = &Rig::open(file);
    let bones = &sides.map(|side| bones.map(|bone| format!("{bone}.{side}")));
    let legs_at = move |clip, time| rig.legs(clip, bones, time);
    let rest = legs_at(&Value::Null, 0.0);
    let [hip, knee, ankle] = rest[0];
    let legs = Legs::new(hip.distance(knee), knee.distance(ankle), ankle.y, 0.24).unwrap();
    let results = clips.iter().flat_map(|&(name, speeds)| {
        let clip = rig.list("animations").find(|clip| clip["name"] == name).unwrap();
        let ends = clip["samplers"].as_array().unwrap().iter().flat_map(|sampler| rig.floats(&sampler["input"], 1));
        let duration = ends.fold(0.0, f64::max);
        let samples: Vec<_> = (0..SAMPLES).map(|sample| legs_at(clip, duration * sample as f64 / SAMPLES as f64)).collect();
        let ankles: Vec<_> = samples.iter().map(|legs| legs.map(|leg| leg[2])).collect();
        let cycle = Cycle::measure(&ankles, duration, DVec3::Y, DVec3::Z).unwrap();
        println!("{name}: {cycle:.2?}");
        walks([1.8; 6]).filter(move |walk| speeds.contains(&walk.speed)).map(move |walk| {
            let (mut planter, mut time, mut weight) = (FootPlanter::new(legs), 0.0, 0.0);
            let worst = walk.measure(|hero, world, dt| {
                let state = &hero.state;
                let rate = state.relative_velocity().with_y(0.0).length() / cycle.speed();
                time += rate * dt;
                weight += (f64::from(rate > 0.01) - weight) * (dt / 0.15);
                let at = time / duration * SAMPLES as f64;
                let animated = [0, 1].map(|side| {
                    let [root, middle, end] = [0, 1, 2].map(|joint| {
                        let [from, to] = [0, 1].map(|next| samples[(at as usize + next) % SAMPLES][side][joint]);
                        let local = rest[side][joint].lerp(from.lerp(to, at.fract()), weight);
                        state.position() + DVec3::Y.cross(state.facing()) * local.x + DVec3::Y * local.y + state.facing() * local.z
                    });
                    Limb { root, middle, end }
                });
                let stride = (rate > 0.01).then(|| cycle.stride(time, rate));
                planter.update(hero, &animated, stride, world, dt).unwrap().legs
            });
            // A riser of over half the leg is past the documented limit: only contact is promised.
            let too_high = matches!(walk.terrain, Terrain::Stairs(riser, _) if 2.0 * riser.abs() > hip.distance(knee) + knee.distance(ankle));
            let Worst { slide, sunk, afloat, .. } = worst;
            (walk, if too_high { Worst { slide, sunk, afloat, ..Worst::default() } } else { worst })
        })
    });
    judge(file, results);
}

#[test]
#[ignore = "needs $TRACEUR_DATA"]
fn a_rig_of_human_proportions() {
    let clips: [(&str, &[f64]); 3] =
        [("Walk_Loop", &[0.5, 1.4]), ("Jog_Fwd_Loop", &[2.5, 4.0]), ("Sprint_Loop", &[6.0])];
    let file = "quaternius_ual/AnimationLibrary_Godot_Standard.gltf";
    check(file, ["DEF-thigh", "DEF-shin", "DEF-foot"], ["L", "R"], &clips);
}

#[test]
#[ignore = "needs $TRACEUR_DATA"]
fn a_rig_with_short_legs() {
    let clips: [(&str, &[f64]); 2] = [("Walking_A", &[0.5, 1.4]), ("Running_A", &[2.5, 4.0, 6.0])];
    check("kaykit_Rogue.glb", ["upperleg", "lowerleg", "foot"], ["l", "r"], &clips);
}
