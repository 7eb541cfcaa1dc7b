//! Recording a match, playing it back and playing it again.

use traceur::glam::DVec3;
use traceur::{Button, Controller, Tuning};
use traceur_net::recording::{Difference, Ending, Frame, Playback, Recorder, Resimulation};
use traceur_net::sim::{Simulation, SimulationOptions};
use traceur_net::{Error, PlayerId};

use crate::rig::*;

fn yard() -> Yard {
    Yard::new(60.0, &[[0.0, 2.0, 0.0], [1.0, 2.0, 0.0], [0.0, 2.0, 1.0]]).with_deck(DVec3::X, 10.0)
}

/// Three players who jostle on a deck, with late inputs, an outage and one who leaves.
fn record(ticks: u64, shove_at: Option<u64>) -> Vec<u8> {
    let mut yard = yard();
    let mut sim =
        Simulation::new(&Controller::default(), SimulationOptions::new(3, awful()).with_seed(3))
            .unwrap();
    let mut recorder = Recorder::new(Vec::new(), &sim.server, &yard, "a note").unwrap();
    for tick in 1..=ticks {
        sim.link.loss = if (200..260).contains(&tick) { 1.0 } else { 0.2 };
        if tick == 400 {
            let (_, peer) = sim.server.players().next().unwrap();
            sim.server.disconnect(peer);
        }
        if Some(tick) == shove_at {
            sim.server.state_mut(PlayerId(2)).unwrap().knock_back(DVec3::Y * 3.0).unwrap();
        }
        sim.tick(&mut yard, |client, at| frolic(client, at.tick, at.state)).unwrap();
        recorder.record(&sim.server, &yard).unwrap();
    }
    recorder.finish().unwrap()
}

fn read(file: &[u8]) -> (Vec<Frame>, Ending) {
    let mut playback = Playback::open(file).unwrap();
    (std::iter::from_fn(|| playback.next_frame().unwrap()).collect(), playback.ending().unwrap())
}

fn first_difference(file: &[u8], controller: &Controller) -> Option<Difference> {
    let (mut again, mut yard) =
        (Resimulation::new(Playback::open(file).unwrap().header(), controller), yard());
    read(file).0.iter().find_map(|frame| again.play(frame, &mut yard).unwrap())
}

#[test]
fn playing_again_gives_the_same_or_names_the_first_tick_that_differs() {
    let (file, usual) = (record(600, None), Controller::default());
    let (frames, ending) = read(&file);
    assert_eq!((frames.last().unwrap().tick, ending), (600, Ending::Complete));
    assert_eq!(first_difference(&file, &usual), None);

    let shoved = first_difference(&record(600, Some(500)), &usual).unwrap();
    assert_eq!((shoved.tick, shoved.player), (500, PlayerId(2)));

    let mut tuning = Tuning::default();
    tuning.jump.height += 0.001;
    let first_jump =
        frames.iter().flat_map(|frame| &frame.steps).find(|step| step.events.contains("jumped"));
    let found = first_difference(&file, &Controller::new(tuning).unwrap()).unwrap();
    assert_eq!(found.tick, first_jump.unwrap().tick);
}

#[test]
fn a_cut_or_damaged_file_plays_up_to_that_place() {
    let file = record(60, None);
    let (whole, mut most) = (read(&file).0, 0);
    for length in (100..file.len()).step_by(7) {
        let (frames, ending) = read(&file[..length]);
        assert!(ending == Ending::Cut && frames.len() >= most && whole.starts_with(&frames));
        most = frames.len();

        let mut damaged = file.clone();
        damaged[length] ^= 0x10;
        let (frames, ending) = read(&damaged);
        assert!(ending != Ending::Complete && frames == whole[..most]);
    }
    assert_eq!(most, whole.len());
}

#[test]
fn what_is_no_recording_is_named() {
    let why = |file: &[u8]| Playback::open(file).unwrap_err().to_string();
    let mut file = record(1, None);
    assert_eq!(why(b"version = 1"), "not a Traceur recording");
    assert!(why(&file[..30]).contains("header is cut"));
    file[17] = 2;
    assert!(why(&file).contains("has version 2"));
    assert!(matches!(Playback::open(&file[..]), Err(Error::NewerRecording { version: 2, .. })));
    file[17] = 0;
    assert!(why(&file).contains("damaged"));
}

/// The file is from `traceur serve --record`. It is never made again: every release must read it.
#[test]
fn version_1_still_plays() {
    let (frames, ending) = read(include_bytes!("version-1.recording"));
    let steps: Vec<_> = frames.iter().flat_map(|frame| &frame.steps).collect();
    assert_eq!((ending, &frames[0].joined[..]), (Ending::Complete, &[(PlayerId(0), [0.0; 3])][..]));
    assert_eq!(
        (steps[0].mode.as_str(), steps[0].height, steps[0].up),
        ("ground", 1.8, [0.0, 1.0, 0.0])
    );
    let last = steps.last().unwrap();
    assert_eq!((steps.len(), last.tick, last.mode.as_str()), (24, 57, "air"));
    assert_eq!(last.position, [0.6009086867038749, 0.984257821387751, 0.030191522346548007]);
    let jump = steps.iter().find(|step| step.events.contains("jumped")).unwrap();
    assert!(jump.input().buttons.contains(Button::Jump) && jump.input().look.x > 0.9);
}
