//! Links and ways, followed as a bot in a running game would.

use traceur::glam::DVec3;
use traceur::{Character, Input};
use traceur_lab::{Means, OffMeshLink};
use traceur_level::{Scene, Stage};

use crate::reach::{explored, level};
use crate::replay;

/// A corridor with a rail to vault, a gap to jump, and a ledge that only leads down.
fn corridor() -> Scene {
    let floors = [
        [-3.0, -4.0, -1.0, 9.0, 0.0, 1.0],
        [12.0, -4.0, -1.0, 17.0, 0.0, 1.0],
        [17.0, -4.0, -1.0, 21.0, -3.0, 1.0],
    ];
    level(
        "moves = ['vault']\njump.air_jumps = 0",
        &[&floors[..], &[[3.0, 0.0, -1.0, 3.2, 1.22, 1.0]]].concat(),
    )
}

#[test]
fn a_bot_follows_a_way_over_a_vault_and_a_gap() {
    let scene = corridor();
    let (reach, stage) = (explored(&scene), Stage::new(&scene).unwrap());
    let mut bot = Character::new(&scene.controller().unwrap(), [-1.8, 0.0, 0.3]);
    let way = reach.way(bot.state.position(), [19.0, -3.0, 0.0]).unwrap();
    assert!(way.iter().any(|leg| leg.means == Means::Vault));
    for leg in &way {
        for _ in 0..if leg.inputs.is_empty() { 30 } else { 60 } {
            bot.input = Input::toward(((leg.start - bot.state.position()) * 3.0).with_y(0.0));
            bot.tick(&stage, 1.0 / 60.0).unwrap();
        }
        for &input in &leg.inputs {
            bot.input = input;
            bot.tick(&stage, 1.0 / 60.0).unwrap();
        }
    }
    assert!(
        bot.state.position().distance([19.0, -3.0, 0.0].into()) < 1.0,
        "{}",
        bot.state.position()
    );
    assert_eq!(reach.way([19.0, -3.0, 0.0], [0.0; 3]), None);
    assert_eq!(reach.way([0.0; 3], [40.0, 0.0, 0.0]), None);
}

#[test]
fn a_link_in_json_is_a_script_that_crosses_it_in_its_duration() {
    let scene = corridor();
    let links = explored(&scene).links_with_inputs();
    assert!(links.len() >= 5);
    for link in links {
        let steps = toml::Value::try_from(&link).unwrap()["inputs"].clone();
        let (start, end) = (link.start, link.end);
        let character = format!(
            "[[character]]\nposition = {start}\nscript = {steps}\nexpect = {{ position = {end}, within = 0.02 }}"
        );
        let scene = Scene::from_toml(&(scene.to_toml(".").unwrap() + &character), ".").unwrap();
        assert!((scene.ticks() as f64 / 60.0 - link.duration).abs() < 1e-3);
        assert!((link.cost - 4.0 * link.duration).abs() < 1e-2);
        replay(&scene).unwrap();
    }
}

#[test]
fn links_keep_off_edges_and_forgive_a_start_a_little_aside() {
    // The grid's last cells lie 0.25 m beyond each edge of the floors.
    let floors = [[-2.25, -1.0, -6.25, 2.25, 0.0, 0.25], [-2.25, -1.0, -14.25, 2.25, 0.0, -9.25]];
    let rail = [-2.25, 0.0, -3.15, 2.25, 1.22, -2.85];
    let scene = level("moves = ['vault']\njump.air_jumps = 0", &[&floors[..], &[rail]].concat());
    let (links, stage) = (explored(&scene).links_with_inputs(), Stage::new(&scene).unwrap());
    for (means, way) in
        [Means::Vault, Means::Jump].into_iter().flat_map(|it| [(it, 1.0), (it, -1.0)])
    {
        let goes = |link: &OffMeshLink| (link.end.z - link.start.z) * way > 1.0;
        assert!(links.iter().any(|link| link.means == means && goes(link)), "{means} {way}");
    }
    for link in links {
        let ends = (link.start, link.end, link.means);
        for at in [link.start, link.end] {
            let is_over = |it: &[f64; 6]| (it[2]..=it[5]).contains(&at.z) && at.x.abs() <= it[3];
            assert!(floors.iter().any(is_over), "{ends:?}");
        }
        assert_eq!((link.moves.last(), link.tick_rate), (Some(&link.means), 60.0));
        for aside in [[0.02, 0.0, 0.0], [-0.014, 0.0, 0.014], [0.0, 0.0, -0.02]] {
            let mut bot =
                Character::new(&scene.controller().unwrap(), link.start + DVec3::from(aside));
            for &input in [Input::default(); 5].iter().chain(&link.inputs) {
                bot.input = input;
                bot.tick(&stage, 1.0 / 60.0).unwrap();
            }
            assert!(
                bot.state.position().distance(link.end) < 0.25,
                "{ends:?}: {}",
                bot.state.position()
            );
        }
    }
}
