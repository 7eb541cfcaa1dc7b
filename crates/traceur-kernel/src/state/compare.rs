//! Hashing states, and finding where two runs part.

use std::fmt;

use glam::DVec3;
use traceur_names::BodyId;

use super::layers::Playing;
use super::modifiers::Running;
use super::{Extras, Ground, Jump, Level, Load, Request, SideMove, State};
use crate::effects::{DialId, Effect, Layer, LayerKind, Spot};

/// Where two runs first differ. It prints as ``tick 212: `velocity` differs``.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// How many states the runs share before it.
    pub tick: usize,
    /// The first field that differs.
    pub field: &'static str,
}

impl Divergence {
    /// Compares two runs, tick by tick, as far as both go.
    pub fn between<'a>(
        first: impl IntoIterator<Item = &'a State>,
        second: impl IntoIterator<Item = &'a State>,
    ) -> Option<Self> {
        let mut pairs = first.into_iter().zip(second).enumerate();
        pairs.find_map(|(tick, (a, b))| a.first_difference(b).map(|field| Self { tick, field }))
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {}: `{}` differs", self.tick, self.field)
    }
}

/// Mixes words, so that a change in any bit of one changes the result.
fn mix(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0x243F_6A88_85A3_08D3, |hash, word| {
        let spread = (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        spread ^ (spread >> 32)
    })
}

/// The two zeros are equal, so they hash alike.
fn number(value: impl Into<f64>) -> u64 {
    (value.into() + 0.0).to_bits()
}

fn vector(value: DVec3) -> u64 {
    mix(value.to_array().map(number))
}

fn maybe(word: Option<u64>) -> u64 {
    mix(word)
}

fn body(id: Option<BodyId>) -> u64 {
    maybe(id.map(|id| id.0))
}

fn spot(spot: Option<Spot>) -> u64 {
    maybe(spot.map(|it| mix([body(it.body), vector(it.point)])))
}

fn modifier(&Running { effect, left, key, is_from_surface }: &Running) -> u64 {
    let on = |DialId(dial), value| mix([dial.into(), number(value)]);
    let [kind, what] = match effect {
        Effect::Set(dial, value) => [0, on(dial, value)],
        Effect::Plus(dial, value) => [1, on(dial, value)],
        Effect::Times(dial, value) => [2, on(dial, value)],
        Effect::Pace(times) => [3, number(times)],
        Effect::Off(moves) => [4, moves.bits()],
        Effect::Ignore(id) => [5, id.0],
        Effect::IgnoreCharacter(id) => [6, id.0],
    };
    mix([kind, what, number(left), key.into(), is_from_surface.into()])
}

fn layer(&Playing { layer: Layer { kind, seconds, control }, elapsed, key }: &Playing) -> u64 {
    let kind = match kind {
        LayerKind::Steady(velocity) => mix([0, vector(velocity)]),
        LayerKind::Knock(velocity) => mix([1, vector(velocity)]),
        LayerKind::Lunge { by, via, speeds } => {
            let speeds = mix(speeds.speeds().iter().map(|&speed| speed.into()));
            mix([2, vector(by), maybe(via.map(|via| vector(via.as_dvec3()))), speeds])
        }
    };
    mix([kind, number(seconds), number(control), number(elapsed), key.into()])
}

fn level(&Level { key, left, max, rested, is_exhausted }: &Level) -> u64 {
    mix([key.into(), number(left), number(max), number(rested), is_exhausted.into()])
}

fn side(&SideMove { id, body, fills_hands, memory }: &SideMove) -> u64 {
    mix([id.into(), body.0, fills_hands.into(), mix(memory)])
}

impl State {
    /// A hash of the whole state, which is the same on every platform. Compare it to detect a desync
    /// between peers that run the same release.
    pub fn digest(&self) -> u64 {
        mix(self.fields().map(|(_, hash)| hash))
    }

    /// The name of the first field in which two states differ.
    pub fn first_difference(&self, other: &Self) -> Option<&'static str> {
        self.fields().into_iter().zip(other.fields()).find(|(a, b)| a != b).map(|(a, _)| a.0)
    }

    fn fields(&self) -> [(&'static str, u64); 28] {
        // Taken apart in full, so that a new field cannot be forgotten.
        let Self {
            position,
            velocity,
            carry,
            up,
            facing,
            heading,
            twist,
            drift,
            size,
            height,
            visual_offset,
            ramp,
            base,
            ground,
            steep,
            fallen,
            jump,
            airtime,
            held,
            active,
            elapsed,
            rope,
            way_out,
            memory,
            cooldowns,
            ref extras,
            sensors,
            traversals,
            teleports,
            reported_mode,
            placed,
            teleported,
            knocked,
            dropping,
            embedded,
            crusher,
            waiting,
            thrown,
            anchor,
            load: Load { force, sinking },
        } = *self;
        let ground = ground.map(|Ground { normal, hover, friction, conveys, mounting }| {
            mix([vector(normal), number(hover), number(friction), conveys.into(), mounting.into()])
        });
        let Jump { buffer, coyote, air_jumps_used, cuttable } = jump;
        let [buffer, coyote] = [buffer, coyote].map(|age| maybe(age.map(number)));
        let timers = |timers: super::Timers| {
            mix(timers.each().flat_map(|(id, left)| [id.number().into(), number(left)]))
        };
        let Extras {
            modifiers,
            layers,
            is_lifted,
            meters,
            stun,
            haste,
            game,
            target,
            request,
            sides,
        } = extras.unwrap_or_default();
        let asked = |it: Request| mix([it.id.number().into(), spot(it.spot)]);
        let flags = [way_out, placed, teleported, knocked, dropping, embedded, waiting, thrown];
        [
            ("position", vector(position)),
            ("velocity", vector(velocity)),
            ("carry", vector(carry)),
            ("up", vector(up)),
            ("facing", mix([vector(facing), vector(heading), number(twist)])),
            ("height", number(height)),
            ("visual_offset", mix([number(visual_offset), number(ramp)])),
            ("base", mix([base, rope, crusher].map(body))),
            ("ground", maybe(ground)),
            ("fall", mix(steep.into_iter().chain([fallen]).map(number))),
            ("jump", mix([buffer, coyote, air_jumps_used.into(), cuttable.into()])),
            ("airtime", mix(airtime.as_bytes().iter().map(|&byte| byte.into()))),
            ("held", held.bits()),
            ("move", mix([maybe(active.map(|id| id.number().into())), number(elapsed)])),
            ("memory", mix(memory)),
            ("anchor", maybe(anchor.map(vector))),
            ("load", mix([force, sinking].map(number))),
            ("cooldowns", timers(cooldowns)),
            (
                "modifiers",
                mix(modifiers
                    .iter()
                    .map(modifier)
                    .chain([number(stun), mix(haste.into_iter().flatten().map(number))])),
            ),
            ("layers", mix(layers.iter().map(layer).chain([vector(drift), is_lifted.into()]))),
            ("meters", mix(meters.iter().map(level))),
            ("game", mix(game.iter().flatten().map(|&byte| byte.into()))),
            ("target", mix([spot(target), maybe(request.map(asked))])),
            ("side_moves", mix(sides.iter().map(side))),
            ("sensors", mix(sensors.remembered().iter().map(|id| id.0))),
            (
                "counts",
                mix([
                    traversals.into(),
                    teleports.into(),
                    maybe(reported_mode.map(|mode| mode.number().into())),
                ]),
            ),
            ("flags", mix(flags.map(u64::from))),
            (
                "size",
                mix([size.radius, size.height, size.crouch_height, size.length, size.shape.into()]
                    .map(number)),
            ),
        ]
    }
}
