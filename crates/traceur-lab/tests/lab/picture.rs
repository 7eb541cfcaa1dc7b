use tiny_skia::Pixmap;
use traceur_lab::{Recorders, Tracks, run};
use traceur_level::Scene;

use crate::{on_floor, scene};

const GROUND: [u8; 3] = [0, 114, 200];
const AIR: [u8; 3] = [240, 150, 0];

fn drawn(scene: &Scene) -> Pixmap {
    let mut tracks = Tracks::default();
    let mut recorders = Recorders::default();
    recorders.tracks = Some(&mut tracks);
    run(scene, recorders).unwrap();
    Pixmap::decode_png(&tracks.draw(scene, "Títle ❤").unwrap()).unwrap()
}

/// How many pixels under the legend have a colour.
fn count(picture: &Pixmap, colour: [u8; 3]) -> usize {
    let pixels = picture.data().chunks(4).skip(60 * picture.width() as usize);
    pixels.filter(|pixel| pixel[..3] == colour).count()
}

#[test]
fn the_path_is_coloured_by_mode() {
    let run = |hold: &str| {
        let script = format!(
            "[{{ seconds = 1, move = [1, 0, 0] }}, {{ seconds = 1, move = [1, 0, 0], hold = [{hold}] }}]"
        );
        drawn(&on_floor(&format!("[[character]]\nposition = [0, 0, 0]\nscript = {script}")))
    };
    let (walk, jump) = (run(""), run("'jump'"));
    assert!(count(&walk, GROUND) > 500 && count(&walk, AIR) == 0);
    assert!(count(&jump, GROUND) > 200 && count(&jump, AIR) > 200);
}

#[test]
fn odd_runs_get_a_picture_of_a_bounded_size() {
    for script in
        ["[]", "[{ seconds = 60 }]", "[{ ticks = 2 }, { ticks = 2, teleport = [9e8, -9e8, 0] }]"]
    {
        let picture =
            drawn(&scene(&format!("[[character]]\nposition = [0, 0, 0]\nscript = {script}")));
        assert!((400..2500).contains(&picture.height()), "{script}: {}", picture.height());
    }
}
