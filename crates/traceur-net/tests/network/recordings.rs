//! Recording a match, playing it back and playing it again.

use std::ops::Range;

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Button, Controller, Pose, Shape, State, Tuning};
use traceur_net::recording::{Difference, Ending, Frame, Playback, Recorder, Resimulation};
use traceur_net::sim::{Simulation, SimulationOptions};
use traceur_net::{Error, PlayerId};

use crate::rig::*;

const VERSION_1: &[u8] = include_bytes!("version-1.recording");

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

    let shoved = record(600, Some(500));
    assert!(shoved != file && first_difference(&shoved, &usual).is_none());

    let mut tuning = Tuning::default();
    tuning.jump.height += 0.001;
    let first_jump =
        frames.iter().flat_map(|frame| &frame.steps).find(|step| step.events.contains("jumped"));
    let found = first_difference(&file, &Controller::new(tuning).unwrap()).unwrap();
    assert_eq!(found.tick, first_jump.unwrap().tick);
}

#[test]
fn events_are_compared_if_this_release_recorded_them() {
    let file = record(200, None);
    let (mut header, mut frames) =
        (Playback::open(&file[..]).unwrap().header().clone(), read(&file).0);
    let mut steps = frames.iter_mut().flat_map(|frame| &mut frame.steps);
    let jump = steps.find(|step| step.events.contains("jumped")).unwrap();
    let tick = jump.tick;
    jump.events = "[]".into();
    let difference = |header: &_| {
        let (mut again, mut yard) = (Resimulation::new(header, &Controller::default()), yard());
        frames.iter().find_map(|frame| again.play(frame, &mut yard).unwrap())
    };
    let found = difference(&header).unwrap();
    assert_eq!((found.tick, found.field), (tick, "events"));
    assert!(found.to_string().contains("the events were [] and are now [{"), "{found}");
    header.release = "0.0.1".into();
    assert_eq!(difference(&header), None);
}

#[test]
fn a_tick_that_is_recorded_twice_or_skipped_is_named_and_spoils_nothing() {
    let (mut yard, controller) = (yard(), Controller::default());
    let mut sim = Simulation::new(&controller, SimulationOptions::new(1, steady())).unwrap();
    let mut recorder = Recorder::new(Vec::new(), &sim.server, &yard, "").unwrap();
    for tick in 1..=42 {
        sim.tick(&mut yard, |client, at| frolic(client, at.tick, at.state)).unwrap();
        let mut record = || recorder.record(&sim.server, &yard).map_err(|it| it.to_string());
        match tick {
            ..=40 => {
                record().unwrap();
                assert!(record().unwrap_err().contains(&format!("no tick since tick {tick}")));
            }
            41 => {}
            _ => assert!(record().unwrap_err().contains("tick 41 was not recorded")),
        }
    }
    let file = recorder.finish().unwrap();
    assert_eq!(
        (read(&file).0.last().unwrap().tick, first_difference(&file, &controller)),
        (40, None)
    );
}

/// A file of each version.
fn files() -> [Vec<u8>; 2] {
    [VERSION_1.to_vec(), record(60, None)]
}

/// The places of a whole file's blocks: the header, the frames and the end mark.
fn blocks(file: &[u8]) -> Vec<Range<usize>> {
    let block = |start: usize| {
        Some(start..start + 8 + u32::from_le_bytes(*file[start..].first_chunk()?) as usize)
    };
    std::iter::successors(block(21), |last| block(last.end)).collect()
}

#[test]
fn a_file_cut_anywhere_is_cut_and_keeps_every_whole_frame() {
    for file in files() {
        let (whole, blocks) = (read(&file).0, blocks(&file));
        for length in 1..blocks[0].end {
            let why = Playback::open(&file[..length]).unwrap_err().to_string();
            assert!(why.contains("header is cut short"), "{length}: {why}");
        }
        for length in blocks[0].end..file.len() {
            let kept = blocks[1..].iter().filter(|block| block.end <= length).count();
            assert_eq!(read(&file[..length]), (whole[..kept].to_vec(), Ending::Cut), "{length}");
        }
    }
}

#[test]
fn zeros_in_place_of_the_last_writes_are_a_cut() {
    for file in files() {
        let blocks = blocks(&file);
        for length in blocks[3].start..blocks[3].end {
            for zeros in [3, 100_000] {
                let (frames, ending) = read(&[&file[..length], &vec![0; zeros]].concat());
                assert_eq!((frames.len(), ending), (2, Ending::Cut), "{length} and {zeros}");
            }
        }
    }
}

#[test]
fn any_flipped_bit_is_damage_and_the_frames_before_it_play() {
    for file in files() {
        let (whole, blocks) = (read(&file).0, blocks(&file));
        for (place, bit) in (0..file.len()).flat_map(|place| (0..8).map(move |bit| (place, bit))) {
            let mut damaged = file.clone();
            damaged[place] ^= 1 << bit;
            if place < blocks[0].end {
                let why = Playback::open(&damaged[..]).unwrap_err().to_string();
                assert!(!why.contains("cut"), "{place}, bit {bit}: {why}");
                continue;
            }
            let kept = blocks[1..].iter().filter(|block| block.end <= place).count();
            let (frames, ending) = read(&damaged);
            assert!(frames == whole[..kept] && ending == Ending::Damaged, "{place}, bit {bit}");
        }
    }
}

#[test]
fn a_wiped_prefix_or_bytes_after_the_end_are_damage() {
    for file in files() {
        let start = blocks(&file)[3].start;
        for filler in [0, 0xff] {
            let mut wiped = file.clone();
            wiped[start..start + 8].fill(filler);
            assert_eq!(read(&wiped).1, Ending::Damaged);
            assert_eq!(read(&[&file[..], &[filler]].concat()), (read(&file).0, Ending::Damaged));
        }
    }
}

#[test]
fn a_block_that_is_missing_or_repeated_is_damage() {
    let file = record(60, None);
    let blocks = blocks(&file);
    for block in &blocks[1..blocks.len() - 1] {
        assert_eq!(read(&[&file[..block.start], &file[block.end..]].concat()).1, Ending::Damaged);
        assert_eq!(read(&[&file[..block.end], &file[block.start..]].concat()).1, Ending::Damaged);
    }
}

/// Its checksums cannot show that, so playing it again must.
#[test]
fn version_1_with_a_missing_or_repeated_frame_does_not_play_again() {
    let complaint = |file: &[u8]| {
        let header = Playback::open(file).unwrap().header().clone();
        let (mut again, mut yard) = (Resimulation::new(&header, &Controller::default()), yard());
        read(file).0.iter().find_map(|frame| Some(again.play(frame, &mut yard).err()?.to_string()))
    };
    let (file, block) = (VERSION_1, &blocks(VERSION_1)[5]);
    assert_eq!(complaint(file), None);
    let without = [&file[..block.start], &file[block.end..]].concat();
    assert!(complaint(&without).unwrap().contains("is missing"));
    let twice = [&file[..block.end], &file[block.start..]].concat();
    assert!(complaint(&twice).unwrap().contains("comes after"));
}

#[test]
fn what_is_no_recording_is_named() {
    let why = |file: &[u8]| Playback::open(file).unwrap_err().to_string();
    let mut file = record(1, None);
    assert_eq!(why(b"version = 1"), "not a Traceur recording");
    assert_eq!(why(b""), "the file is empty");
    assert!(why(&file[..30]).contains("header is cut"));
    file[17] = 4;
    assert!(why(&file).contains("has version 4"));
    assert!(matches!(Playback::open(&file[..]), Err(Error::NewerRecording { version: 4, .. })));
    file[17] = 0;
    assert!(why(&file).contains("damaged"));
}

/// The file is from `traceur serve --record`. It is never made again: every release must read it.
#[test]
fn version_1_still_plays() {
    let (frames, ending) = read(VERSION_1);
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

/// It was played on the course, whose fingerprint follows the text that this release writes for it.
#[test]
fn verifying_version_1_blames_the_release_and_not_the_level() {
    let arena = traceur_lab::Arena::for_players(&traceur_level::Scene::course(), 1).unwrap();
    let playback = Playback::open(VERSION_1).unwrap();
    assert_ne!(playback.header().level, traceur_net::Level::fingerprint(&arena));
    let report = traceur_lab::replay(playback, Some(arena), None).unwrap();
    assert_eq!(report.notes, ["it was recorded with release 0.1.0"]);
}

#[test]
fn all_that_a_game_does_is_played_again() {
    let (mut level, controller) = (yard(), Controller::default());
    level.giant = Some(Controller::new(slow()).unwrap());
    let mut sim = Simulation::new(&controller, SimulationOptions::new(3, awful())).unwrap();
    let [lift, cargo, prize] = [70, 71, 72].map(BodyId);
    let (shape, body) = load(DVec3::new(2.0, 5.0, 1.0), 0.6, 15.0);
    sim.server.add_body(cargo, &shape, body).unwrap();
    sim.server
        .add_body(lift, &Shape::cuboid([9.0, 0.2, 9.0]).unwrap(), Body::at([9.0, 0.1, 0.0]))
        .unwrap();
    let mut recorder = Recorder::new(Vec::new(), &sim.server, &level, "").unwrap();
    let (mut enemies, mut pushes) = (Vec::new(), 0);
    for tick in 1..=900_u32 {
        let server = &mut sim.server;
        let near =
            server.state(PlayerId(tick % 3)).map_or(DVec3::ZERO, |it| it.position() + DVec3::X);
        match tick % 150 {
            10 => enemies.push(server.add_driven(near).unwrap()),
            30 => server.add_body(prize, &shape, load(near, 0.6, 5.0).1).unwrap(),
            50 => server
                .glide_body(lift, Pose::at([9.0, f64::from(tick % 4), 0.0]), 0.2, 1.0)
                .unwrap(),
            60 => server.push_body(prize, [9.0, 20.0, 0.0]).unwrap(),
            70 => server.set_kind(PlayerId(1), tick / 150 % 2).unwrap(),
            80 => server.state_mut(PlayerId(0)).unwrap().stun(0.3).unwrap(),
            90 => server.place_body(cargo, Pose::at(near + DVec3::Y)).unwrap(),
            100..120 => server.move_body(prize, Pose::at(near + DVec3::Y * 0.4)).unwrap(),
            130 => server.remove_body(prize).unwrap(),
            140 if tick > 300 => server.remove_driven(enemies.remove(0)).unwrap(),
            _ => {}
        }
        for &enemy in &enemies {
            server.drive(enemy, &frolic(1, tick.into(), &State::new(near))).unwrap();
        }
        sim.tick(&mut level, |client, at| frolic(client, at.tick, at.state)).unwrap();
        recorder.record(&sim.server, &level).unwrap();
        pushes += sim.server.impulses().len();
    }
    assert!(pushes > 20 && sim.server.stats().inputs_late > 50, "{pushes}");
    assert!(Recorder::new(Vec::new(), &sim.server, &level, "").is_err());
    let file = recorder.finish().unwrap();
    let mut again = Resimulation::new(Playback::open(&file[..]).unwrap().header(), &controller);
    assert_eq!(read(&file).0.iter().find_map(|frame| again.play(frame, &mut level).unwrap()), None);
    assert!(first_difference(&file, &controller).is_some(), "without the controller of kind 1");
}

fn slow() -> Tuning {
    let mut tuning = Tuning::default();
    tuning.walk.speed = 2.0;
    tuning
}
