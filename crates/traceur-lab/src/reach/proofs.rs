//! Scenes that play the way to what was reached.

use traceur::{Input, Mode};
use traceur_level::{EventPattern, Scene, ScriptStep, ScriptedCharacter, Span};

use super::explored::Reach;
use super::found::Node;
use super::options::GOAL_RADIUS;
use super::zones::Zone;
use crate::maneuver::{Moment, step_of};

/// The way from the start to somewhere.
pub(super) struct Route<'a> {
    inputs: Vec<Input>,
    end: Moment,
    /// The `needs` of the solids that it uses, in order.
    pub needs: Vec<&'a str>,
}

impl Reach {
    /// A scene that [`run`](crate::run()) plays from the start to the place of this index in the report.
    pub fn proof(&self, place: usize) -> Option<Scene> {
        self.found.nodes.get(place).map(|node| self.proof_of(&self.route(node, 0)))
    }

    /// A scene that ends standing within 0.5 m of the options' `to`, if a way there was found. With
    /// no `to`, one that ends in the first goal that was reached.
    pub fn proof_of_goal(&self) -> Option<Scene> {
        if self.goal.is_none() {
            return self.proofs_of_zones(false).next().map(|(_, scene)| scene);
        }
        let mut scene = self.proof_of(&self.route(self.found.goal.as_ref()?, 0));
        let expect = &mut scene.characters[0].expect;
        (expect.position, expect.within) = (self.goal, GOAL_RADIUS);
        Some(scene)
    }

    /// For each zone that is a goal and was reached: its name, and a scene that ends in it.
    pub fn proofs_of_goals(&self) -> Vec<(&str, Scene)> {
        self.proofs_of_zones(false).collect()
    }

    /// For each forbidden zone that was reached: its name, and a scene that ends in it.
    pub fn proofs_of_trespass(&self) -> Vec<(&str, Scene)> {
        self.proofs_of_zones(true).collect()
    }

    fn proofs_of_zones(&self, are_forbidden: bool) -> impl Iterator<Item = (&str, Scene)> {
        self.found.zones.iter().filter_map(move |(&number, node)| {
            let Zone { name, is_forbidden, .. } = &self.zones[number as usize];
            (*is_forbidden == are_forbidden).then(|| {
                let mut scene = self.proof_of(&self.route(node, 1 << number));
                scene.characters[0].expect.events = vec![EventPattern::new("sensor_entered")];
                (name.as_str(), scene)
            })
        })
    }

    /// The way to a node, or until it first touches one of the zones with these bits.
    pub(super) fn route(&self, node: &Node, zones: u64) -> Route<'_> {
        let is_start = node.moment.tick == self.found.nodes[0].moment.tick;
        let (mut acts, mut before) = (vec![&node.origin.1], (!is_start).then_some(node.origin.0));
        while let Some(place) = before {
            let (origin, act) = &self.found.nodes[place].origin;
            acts.push(act);
            before = (place > 0).then_some(*origin);
        }
        let (mut rehearsal, mut end) = (self.venue.rehearsal(), self.venue.start);
        let mut inputs = rehearsal.record(&mut { end }, |rehearsal, now| {
            for act in acts.iter().rev() {
                now.used = Default::default();
                _ = act.play(rehearsal, now);
            }
        });
        let mut needs = Vec::new();
        for &input in &inputs {
            _ = rehearsal.play(&mut end, input);
            for body in end.state.sensors().iter().copied().chain(end.state.base()) {
                let need = self.solid_of(body).and_then(|solid| solid.needs.as_deref());
                needs.extend(need.filter(|need| !needs.contains(need)));
            }
            if end.zones & zones != 0 {
                break;
            }
        }
        self.venue.end(rehearsal);
        inputs.truncate(end.tick as usize);
        Route { inputs, end, needs }
    }

    fn proof_of(&self, Route { inputs, end, .. }: &Route<'_>) -> Scene {
        let mut character = ScriptedCharacter::new(self.venue.start.at());
        let steps = inputs.chunk_by(|a, b| a == b).map(|same| {
            let mut step: ScriptStep = step_of(&same[0]);
            step.span = Span::Ticks(same.len() as u64);
            step
        });
        character.script = steps.collect();
        // A run ends before a trigger acts on its last tick.
        if end.sent_at < end.tick {
            let mode = end.state.mode();
            character.expect.position = Some(end.at());
            character.expect.mode = (mode != Mode::Air).then(|| mode.name().into());
        }
        let mut scene = self.scene.clone();
        scene.characters = vec![character];
        scene
    }
}
