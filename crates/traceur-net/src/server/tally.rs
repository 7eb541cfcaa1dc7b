//! Makes the view of a character, from its state and what it has done.

use traceur::glam::DVec3;
use traceur::{BodyId, Character, Event, Layer, LayerKind, MoveId, State, World};

use crate::Played;
use crate::view::{BLANK, FINE, MAX_CLIP, PACE, TRAVERSALS, UNIT, View, field, has};

/// How long a player in the air is still shown relative to what it left, in seconds: a double jump,
/// so that one made on a lift stays over the lift.
const FLIGHT: f64 = 1.5;

#[derive(Debug)]
pub(super) struct Tally {
    /// Holds the counts of one-shot clips, which outlast the clips so that no loss hides one.
    counts: View,
    /// The body last stood on or held, and when.
    base: Option<(BodyId, u64)>,
    was_stunned: bool,
    /// How it looked after the last tick that it has played, and which that was.
    pub view: View,
    pub done: u64,
    /// Where that left it.
    pub position: DVec3,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            counts: BLANK.clone(),
            base: None,
            was_stunned: false,
            view: BLANK.clone(),
            done: 0,
            position: DVec3::ZERO,
        }
    }
}

impl Tally {
    pub(crate) fn note(&mut self, played: &Played, tick_rate: f64) {
        let counts = &mut self.counts;
        for event in &played.events {
            match *event {
                Event::Jumped { .. } => counts.fields[field::JUMPS] += 1,
                Event::Landed { .. } => counts.fields[field::LANDINGS] += 1,
                Event::Teleported => {
                    counts.fields[field::TELEPORTS] += 1;
                    self.base = None;
                }
                Event::MoveStarted { id, .. } => {
                    counts.fields[field::STARTS] += 1;
                    counts.set_choice(field::LAST_MOVE, id, MoveId::all());
                }
                Event::Traversed { traversal, height, count, .. } => {
                    counts.fields[field::TRAVERSALS] = count.into();
                    counts.set_choice(field::TRAVERSAL, traversal, TRAVERSALS);
                    counts.set(field::OBSTACLE, height, FINE);
                }
                Event::Custom { id, code, value, .. } => counts.push_signal(id, code, value),
                _ => {}
            }
        }
        self.note_blows(&played.state, &played.events, tick_rate);
        self.base = played.state.base().map(|base| (base, played.tick)).or(self.base);
        self.position = played.state.position();
    }

    fn note_blows(&mut self, state: &State, events: &[Event], tick_rate: f64) {
        let counts = &mut self.counts;
        let is_new_knock = |(layer, elapsed): (Layer, f64)| {
            matches!(layer.kind, LayerKind::Knock(_)) && (elapsed * tick_rate).round() == 1.0
        };
        let is_knocked = events.contains(&Event::Knocked) || state.layers().any(is_new_knock);
        counts.fields[field::KNOCKS] += i64::from(is_knocked);
        counts.fields[field::STUNS] += i64::from(state.is_stunned() && !self.was_stunned);
        self.was_stunned = state.is_stunned();
    }

    /// Adds to a removed character's last view what the game did to it just before. Only a tick brings that out, so it
    /// plays one alone, which changes nothing in the match.
    pub(crate) fn add_last_blows(
        mut self,
        character: &mut Character,
        world: &dyn World,
        tick_rate: f64,
        view: &mut View,
    ) {
        if character.tick(world, 1.0 / tick_rate).is_err() {
            return;
        }
        let (state, events) = (&character.state, character.report().events());
        self.note_blows(state, events, tick_rate);
        self.counts.fields[field::TELEPORTS] += i64::from(events.contains(&Event::Teleported));
        for count in [field::KNOCKS, field::STUNS, field::TELEPORTS] {
            view.fields[count] = self.counts.fields[count];
        }
        view.fields[field::HAS] |= has::STUN * i64::from(state.is_stunned());
    }

    /// `world` is posed for `tick`, the last that the character played.
    pub(crate) fn paint(
        &mut self,
        character: &mut Character,
        world: &dyn World,
        tick: u64,
        tick_rate: f64,
    ) {
        let view = &mut self.view;
        (view.fields, self.done) = (self.counts.fields, tick);
        view.clip.clear();
        view.set(field::RADIUS, character.body().radius, FINE);
        let Character { controller, state, cache, .. } = character;
        let base = self.base.filter(|&(_, when)| (tick - when) as f64 <= FLIGHT * tick_rate);
        let pose = view.set_frame(base.and_then(|(id, _)| Some((id, world.body(id)?.pose))));
        let (turn, drawn) = (pose.rotation.conjugate(), state.drawn(state, 1.0));
        view.set_vector(field::POSITION, pose.to_local(drawn.position), FINE);
        view.set_vector(field::VELOCITY, turn * state.relative_velocity(), PACE);
        view.set_vector(field::FACING, turn * drawn.facing, UNIT);
        view.set_vector(field::UP, turn * drawn.up, FINE);
        view.set(field::HEIGHT, drawn.height, FINE);
        view.fields[field::MODE] = state.mode().number().into();

        view.fields[field::HAS] = has::STUN * i64::from(state.is_stunned());
        if let Some(load) = state.in_hands() {
            view.fields[field::HAS] |= has::LOAD;
            view.fields[field::IN_HANDS] = load.0 as i64;
        }

        let Some(id) = state.active_move() else { return };
        // One with a fault is shown where it is, doing nothing.
        let Ok(Some(activity)) = controller.activity(state, world, cache) else { return };
        view.set_choice(field::LAST_MOVE, id, MoveId::all());
        view.clip.push_str(&activity.clip[..activity.clip.floor_char_boundary(MAX_CLIP)]);
        view.set(field::START_TICK, tick as f64 - activity.time * tick_rate, 1.0);
        view.set(field::SPEED, activity.speed, PACE);
        view.set(field::SIDE, activity.side, UNIT);
        view.set(field::ALONG, activity.along, UNIT);
        view.fields[field::HAS] |= has::MOVE;
        if let Some(duration) = activity.duration {
            view.fields[field::HAS] |= has::DURATION;
            view.set(field::DURATION, duration, FINE);
        }
        if let Some(target) = activity.target {
            view.set_vector(field::NORMAL, turn * target.normal, UNIT);
        }
        for (part, fields, point) in [
            (has::TARGET, field::TARGET, activity.target.map(|target| target.point)),
            (has::PIVOT, field::PIVOT, activity.pivot),
            (has::MOUNT, field::MOUNT, activity.mount),
        ] {
            if let Some(point) = point {
                view.fields[field::HAS] |= part;
                view.set_vector(fields, pose.to_local(point), FINE);
            }
        }
    }
}
