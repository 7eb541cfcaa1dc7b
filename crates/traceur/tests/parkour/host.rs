//! Every move in a host: saved, loaded in any order, rolled back and shifted.

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Character, Event, Host, Input, MoveId, Pose, Shape, World, key};

use crate::kit::*;
use crate::scenes::{moves, scene};

const DT: f64 = 1.0 / 60.0;
const HERO: BodyId = key("hero");

/// A move's scene on a rising lift, whose bodies are streamed in by key.
struct Lift {
    bodies: Vec<(BodyId, Shape, Body)>,
    hero: Character,
    input: Input,
}

impl Lift {
    /// With no move, the character only stands there.
    fn new(id: Option<MoveId>) -> Self {
        let (run, input) = scene(id.unwrap_or(MoveId::MANTLE), Pose::IDENTITY, 60.0);
        let named = |(id, shape, body): (BodyId, &Shape, &Body)| {
            (key(&format!("lift/{id}")), shape.clone(), *body)
        };
        let mut bodies: Vec<_> = run.world.bodies().map(named).collect();
        bodies.push((
            key("far away"),
            Shape::cuboid([5.0; 3]).unwrap(),
            Body::at([-40.0, 9.0, 0.0]),
        ));
        Self { bodies, hero: run.hero, input: if id.is_some() { input } else { idle() } }
    }

    fn empty_host(&self) -> Host {
        let mut host = Host::new();
        host.characters.insert(HERO, self.hero.clone()).unwrap();
        host
    }

    fn stream_in(&self, host: &mut Host, first: usize) {
        for (id, shape, body) in self.bodies.iter().cycle().skip(first).take(self.bodies.len()) {
            host.world.insert(*id, shape.clone(), *body).unwrap();
        }
    }

    /// A fifth of a second into the move.
    fn in_the_middle(id: Option<MoveId>) -> (Self, Host) {
        let lift = Self::new(id);
        let mut host = lift.empty_host();
        lift.stream_in(&mut host, 0);
        let is_in_it = |host: &Host| host.characters[HERO].state.active_move() == id;
        for _ in 0..60 {
            if !is_in_it(&host) {
                lift.play(&mut host, 1);
            }
        }
        lift.play(&mut host, 12);
        assert!(is_in_it(&host), "{:?}", host.characters[HERO].state);
        (lift, host)
    }

    /// Gives the kinds of the events.
    fn play(&self, host: &mut Host, ticks: u32) -> Vec<std::mem::Discriminant<Event>> {
        let mut events = Vec::new();
        for _ in 0..ticks {
            for (id, ..) in &self.bodies {
                let Some(Body { mut pose, .. }) = host.world.body(*id) else { continue };
                pose.position += v(0.1, 0.3, 0.0) * DT;
                host.world.move_to(*id, pose).unwrap();
            }
            host.characters[HERO].input = self.input;
            host.step(DT).unwrap();
            events
                .extend(host.characters[HERO].report().events().iter().map(std::mem::discriminant));
        }
        events
    }
}

fn standing_and_moves() -> impl Iterator<Item = Option<MoveId>> {
    moves().map(Some).chain([None])
}

#[test]
#[cfg(feature = "serde")]
fn a_saved_game_resumes_bit_for_bit_whatever_the_loading_order() {
    matrix!(id in standing_and_moves(), first in 0..4, streams_late in [false, true] => {
        let (lift, mut host) = Lift::in_the_middle(id);
        let save = traceur::Save::from_bytes(&host.save().to_bytes()).unwrap();
        let mut resumed = lift.empty_host();
        resumed.world.add(Shape::sphere(1.0).unwrap(), Body::at([0.0, -90.0, 0.0])).unwrap();
        if streams_late {
            resumed.load(&save).unwrap();
            lift.stream_in(&mut resumed, first);
        } else {
            lift.stream_in(&mut resumed, first);
            resumed.load(&save).unwrap();
        }
        for _ in 0..60 {
            assert_eq!(lift.play(&mut resumed, 1), lift.play(&mut host, 1));
            assert_eq!(resumed.characters[HERO].state, host.characters[HERO].state);
        }
    });
}

#[test]
fn a_character_waits_for_what_it_held_to_load() {
    let holds = [
        MoveId::VAULT,
        MoveId::MANTLE,
        MoveId::HANG,
        MoveId::CLIMB,
        MoveId::GRIPS,
        MoveId::LADDER,
        MoveId::SWING,
        MoveId::GRAPPLE,
    ];
    matrix!(id in holds.map(Some).into_iter().chain([None]) => {
        let (lift, mut host) = Lift::in_the_middle(id);
        let mut resumed = lift.empty_host();
        resumed.load(&host.save()).unwrap();
        assert!(lift.play(&mut resumed, 30).is_empty());
        assert_eq!(resumed.characters[HERO].state, host.characters[HERO].state);
        let waiting: Vec<_> = resumed.characters.waiting().collect();
        assert!(matches!(waiting[..], [(HERO, body)] if host.world.contains(body)), "{waiting:?}");

        let mut moved = resumed.clone();
        moved.characters[HERO].state.teleport([0.0, 50.0, 0.0]).unwrap();
        lift.play(&mut moved, 10);
        assert!(moved.characters[HERO].state.position().y < 50.0, "a teleport ends the wait");

        // A save that is made meanwhile loses nothing.
        let mut again = lift.empty_host();
        again.load(&resumed.save()).unwrap();
        lift.play(&mut again, 5);
        moved.restore(&resumed.save()).unwrap();
        assert!(lift.play(&mut moved, 5).is_empty(), "a rollback waits again");
        let events = lift.play(&mut host, 60);
        for mut late in [resumed, again, moved] {
            lift.stream_in(&mut late, 1);
            assert_eq!(lift.play(&mut late, 60), events);
            assert_eq!(late.characters[HERO].state, host.characters[HERO].state);
            assert_eq!(late.characters.waiting().count(), 0);
        }
    });
}

#[test]
fn a_rollback_plays_every_move_again_bit_for_bit() {
    matrix!(id in standing_and_moves() => {
        let (lift, mut host) = Lift::in_the_middle(id);
        let save = host.save();
        let (events, end) = (lift.play(&mut host, 45), host.characters[HERO].state);
        host.restore(&save).unwrap();
        assert_eq!((lift.play(&mut host, 45), host.characters[HERO].state), (events, end));
    });
}

#[test]
fn a_shift_of_the_origin_keeps_every_move_going() {
    matrix!(id in standing_and_moves(), by in [v(0.3, -0.1, 0.2), v(1e5, 3e3, -1e5)] => {
        let (lift, mut host) = Lift::in_the_middle(id);
        let (mut shifted, before) = (host.clone(), host.save());
        shifted.shift_origin(by).unwrap();
        let drawn = |host: &Host| host.characters.drawn(HERO, 0.5).unwrap().position;
        assert!((drawn(&shifted) + by).distance(drawn(&host)) < 1e-9);
        let events = lift.play(&mut host, 60);
        for _ in 0..2 {
            assert_eq!(lift.play(&mut shifted, 60), events);
            let [own, other] = [&host, &shifted].map(|host| host.characters[HERO].state);
            let gap: DVec3 = other.position() + by - own.position();
            assert!(gap.length() < 1e-6 && own.mode() == other.mode(), "{gap}");
            // A save from before the shift is brought to the new origin.
            shifted.restore(&before).unwrap();
        }
    });
}
