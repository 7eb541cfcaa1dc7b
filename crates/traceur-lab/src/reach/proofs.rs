//! Scenes that play the way to what was reached.

use traceur::Mode;
use traceur_level::{EventPattern, Scene, ScriptStep, ScriptedCharacter, Span};

use super::explored::Reach;
use super::found::Node;
use super::options::GOAL_RADIUS;
use crate::maneuver::step_of;

impl Reach {
    /// A scene that [`run`](crate::run()) plays from the start to the place of this index in the report.
    pub fn proof(&self, place: usize) -> Option<Scene> {
        self.found.nodes.get(place).map(|node| self.proof_of(node, place == 0))
    }

    /// A scene that ends standing within 0.5 m of the options' `to`, if a way there was found.
    pub fn proof_of_goal(&self) -> Option<Scene> {
        let mut scene = self.proof_of(self.found.goal.as_ref()?, false);
        let expect = &mut scene.characters[0].expect;
        (expect.position, expect.within) = (self.goal, GOAL_RADIUS);
        Some(scene)
    }

    /// For each forbidden zone that was reached: its name, and a scene that goes into it.
    pub fn proofs_of_trespass(&self) -> Vec<(&str, Scene)> {
        let reached =
            self.found.zones.iter().map(|(&zone, node)| (&self.zones[zone as usize], node));
        let forbidden = reached.filter(|(zone, _)| zone.is_forbidden);
        let proof = |node: &Node| {
            let mut scene =
                self.proof_of(node, node.moment.tick == self.found.nodes[0].moment.tick);
            scene.characters[0].expect = Default::default();
            scene.characters[0].expect.events = vec![EventPattern::new("sensor_entered")];
            scene
        };
        forbidden.map(|(zone, node)| (zone.name.as_str(), proof(node))).collect()
    }

    fn proof_of(&self, node: &Node, is_start: bool) -> Scene {
        let (mut acts, mut before) = (vec![&node.origin.1], (!is_start).then_some(node.origin.0));
        while let Some(place) = before {
            let (origin, act) = &self.found.nodes[place].origin;
            acts.push(act);
            before = (place > 0).then_some(*origin);
        }
        let inputs = self.venue.rehearsal().record(&mut { self.venue.start }, |rehearsal, now| {
            for act in acts.iter().rev() {
                now.used = Default::default();
                _ = act.play(rehearsal, now);
            }
        });
        let mut character = ScriptedCharacter::new(self.venue.start.at());
        let steps = inputs.chunk_by(|a, b| a == b).map(|same| {
            let mut step: ScriptStep = step_of(&same[0]);
            step.span = Span::Ticks(same.len() as u64);
            step
        });
        character.script = steps.collect();
        character.expect.position = Some(node.moment.at());
        let mode = node.moment.state.mode();
        character.expect.mode = (mode != Mode::Air).then(|| mode.name().into());
        let mut scene = self.scene.clone();
        scene.characters = vec![character];
        scene
    }
}
