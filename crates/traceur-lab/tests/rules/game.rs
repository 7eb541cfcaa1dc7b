use traceur::{
    Character, Controller, Error, Event, GameRule, Layer, Modifier, Motor, MoveId, Reason, Refusal,
    State, dial,
};
use traceur_level::Stage;

use crate::{RATES, block, hero, near, play_all, scene};

traceur::memory! {
    #[derive(Debug, PartialEq)]
    struct Climber {
        grip: f64,
        landings: u32,
    }
}

impl Default for Climber {
    fn default() -> Self {
        Self { grip: 1.0, landings: 0 }
    }
}

struct Grip;

impl GameRule for Grip {
    type State = Climber;

    fn before(&self, motor: &mut Motor<'_>, climber: &mut Climber) -> Result<(), Error> {
        if motor.state().active_move() == Some(MoveId::CLIMB) {
            climber.grip -= motor.dt();
            if climber.grip <= 0.0 {
                motor.interrupt(Reason::Exhausted);
            }
        }
        Ok(())
    }

    fn allows(&self, motor: &Motor<'_>, climber: &Climber, id: MoveId) -> Result<(), Refusal> {
        motor.available(id)?;
        if climber.grip > 0.0 { Ok(()) } else { Err(Reason::Vetoed.into()) }
    }

    fn after(&self, motor: &mut Motor<'_>, climber: &mut Climber) -> Result<(), Error> {
        if motor.events().iter().any(|event| matches!(event, Event::Landed { .. })) {
            climber.landings += 1;
            motor.add_layer("stagger", Layer::knock([-4.0, 0.0, 0.0], 0.5))?;
            motor.stun(0.5)?;
        }
        Ok(())
    }
}

#[test]
fn rules_keep_state_end_a_move_veto_it_and_see_events() {
    let wall = block([0.31, 0.0, -9.0], [3.0, 30.0, 9.0], "");
    for rate in RATES {
        let mut scene =
            scene(rate, &[&wall, &hero("{ seconds = 4, move = [1, 0, 0], hold = ['climb'] }")]);
        scene.moves = scene.moves.with_rule(Grip).unwrap();
        let take = play_all(&scene).remove(0);
        near(take.top(), 2.1, 0.2);
        assert_eq!((take.last().game::<Climber>().landings, take.last().is_grounded()), (1, true));
        near(take.states.iter().map(|state| state.position().x).fold(0.0, f64::min), -1.0, 0.02);
        assert_eq!(take.reasons()[0], Reason::Exhausted);
    }
}

#[test]
fn all_of_it_is_in_the_hash() {
    let changes: [fn(&mut State); 6] = [
        |state| state.set_game(&Climber::default()),
        |state| state.stun(1.0).unwrap(),
        |state| state.modify("a", Modifier::pace(2.0)).unwrap(),
        |state| state.modify("b", Modifier::pace(2.0)).unwrap(),
        |state| state.add_layer("a", Layer::steady([1.0; 3])).unwrap(),
        |state| state.set_target(Some(traceur::Spot::at([0.0; 3]))).unwrap(),
    ];
    let plain = State::new([0.0; 3]);
    let digests = changes.map(|change| {
        let mut state = plain;
        change(&mut state);
        state.digest()
    });
    assert_eq!(
        std::collections::BTreeSet::from_iter(digests.into_iter().chain([plain.digest()])).len(),
        7
    );
    let mut state = plain;
    changes[2](&mut state);
    state.remove("a");
    assert_eq!((state, state.digest()), (plain, plain.digest()));
}

#[test]
fn bad_values_are_refused_and_change_nothing() {
    let mut state = State::new([0.0; 3]);
    state.modify("kept", Modifier::pace(2.0)).unwrap();
    let before = state;
    let errors = [
        state.modify("kept", Modifier::pace(f64::NAN)),
        state.modify("kept", Modifier::pace(1.0).lasting(-1.0)),
        state.modify("kept", [Modifier::pace(1.0); 17]),
        state.add_layer("", Layer::steady([f64::INFINITY; 3])),
        state.add_layer("", Layer::knock([1.0; 3], f64::INFINITY)),
        state.stun(f64::NAN),
        state.spend("mana", 1.0),
        state.request(MoveId::VAULT, None),
        dial("walk.sped").map(drop),
        dial("crowd.layers").unwrap().times(2.0).map(drop),
        dial("jump.air_jumps").unwrap().set_to(0.5).map(drop),
    ];
    let causes = [
        "pace",
        "seconds",
        "16",
        "velocity",
        "seconds",
        "stun",
        "mana",
        "vault",
        "walk.sped",
        "only be set",
        "whole",
    ];
    for (error, cause) in errors.into_iter().zip(causes) {
        assert!(error.as_ref().unwrap_err().to_string().contains(cause), "{error:?}");
    }
    assert_eq!(state, before);
}

#[test]
fn no_two_dials_have_one_id() {
    let dials = traceur::Tuning::default().dials();
    assert!(dials.iter().all(|a| dials.iter().filter(|b| a.id() == b.id()).count() == 1));
}

#[test]
fn a_rule_that_fails_changes_nothing_and_rules_agree_on_their_state() {
    struct Spoil;
    impl GameRule for Spoil {
        type State = u32;

        fn after(&self, motor: &mut Motor<'_>, count: &mut u32) -> Result<(), Error> {
            *count += 1;
            motor.stun(-1.0)
        }
    }
    let controller = Controller::default().with_rule(Spoil).unwrap();
    assert!(controller.with_rule(Grip).unwrap_err().to_string().contains("Climber"));
    let mut hero = Character::new(&controller, [0.0, 5.0, 0.0]);
    assert!(hero.tick(&Stage::new(&scene(60.0, &[])).unwrap(), 0.02).is_err());
    assert_eq!(hero.state, State::new([0.0, 5.0, 0.0]));
}
