//! Frames that are shorter than a tick.

use traceur::{Button, Controller, Input};
use traceur_net::{Client, Server, ServerOptions};

use crate::rig::*;

#[test]
fn a_tap_of_one_frame_is_played_once_with_the_aim_that_it_had() {
    for (rate, frames) in [(30.0, 8), (60.0, 4), (60.0, 2), (144.0, 3)] {
        let (mut yard, controller) = (Yard::new(rate, &[[0.0; 3]]), Controller::default());
        let mut server =
            Server::new(&controller, ServerOptions::default().with_tick_rate(rate)).unwrap();
        let mut client = Client::new(&controller, rate).unwrap();
        let (mut aimed, mut played, mut foreseen) = (Vec::new(), Vec::new(), 0);
        for frame in 0..700 * frames {
            // Two taps in quick succession, at every phase of a tick.
            let is_tap =
                (100 * frames..600 * frames).contains(&frame) && [0, 2].contains(&(frame % 61));
            let mut input = Input::default();
            input.look = heading(7.0 * f64::from(frame));
            input.buttons.set(Button::Custom(3), is_tap);
            aimed.extend(is_tap.then_some(input.look));
            client.update(1.0 / rate / f64::from(frames), &mut yard, |_| input).unwrap();
            foreseen +=
                client.predicted().iter().filter(|it| it.pressed(Button::Custom(3))).count();
            while let Some(message) = client.outgoing() {
                server.receive(0, &message, &yard);
            }
            if frame % frames == 0 {
                server.tick(&mut yard).unwrap();
                server.outgoing().for_each(|(_, message)| client.receive(&message));
                played.extend(
                    server
                        .played()
                        .iter()
                        .filter(|it| it.pressed(Button::Custom(3)))
                        .map(|it| it.input().look),
                );
            }
        }
        assert!(
            aimed.len() > 30 && played.len() == aimed.len() && foreseen == aimed.len(),
            "{} of {}",
            played.len(),
            aimed.len()
        );
        assert!(
            aimed.iter().zip(&played).all(|(aimed, played)| aimed.distance(*played) < 1e-3),
            "{rate} Hz, {frames} frames"
        );
    }
}
