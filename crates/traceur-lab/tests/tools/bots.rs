//! Links and ways, followed as a bot in a running game would.

use traceur::{Character, Input};
use traceur_lab::Means;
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
            "[[character]]\nposition = {start}\nscript = {steps}\nexpect = {{ position = {end}, within = 0.75 }}"
        );
        let scene = Scene::from_toml(&(scene.to_toml(".").unwrap() + &character), ".").unwrap();
        assert!((scene.ticks() as f64 / 60.0 - link.duration).abs() < 1e-3);
        assert!((link.cost - 4.0 * link.duration).abs() < 1e-2);
        replay(&scene).unwrap();
    }
}
