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

#[test]
fn the_section_shows_a_pits_floor_and_a_rope_within_reach() {
    const HOLD: [u8; 3] = [176, 140, 96];
    let jump = |more: &str| {
        let text = "solid = [
            { shape = 'box', center = [0, -3, 0], size = [4, 6, 9] },
            { shape = 'box', center = [6, -3, 0], size = [4, 6, 9] }, MORE
            [[character]]\nposition = [0, 0, 0]
            script = [{ seconds = 0.5, move = [1, 0, 0] }, { seconds = 1.2, move = [1, 0, 0], hold = ['jump'] }]";
        drawn(&scene(&text.replace("MORE", more)))
    };
    let (plain, pit) =
        (jump("]"), jump("{ shape = 'box', center = [3, -4, 0], size = [2, 2, 9] }]"));
    // Three metres, at 60 pixels each.
    assert!(
        pit.height().abs_diff(plain.height() + 180) <= 2,
        "{} {}",
        pit.height(),
        plain.height()
    );
    let rope = |aside| {
        count(&jump(&format!("]\nrope = [{{ anchor = [3, 4, {aside}], length = 3 }}]")), HOLD)
    };
    assert!(rope(0.4) > 100 && rope(3.0) == 0);
}

#[test]
fn a_pushed_box_is_drawn_ahead_of_the_path_and_not_across_it() {
    let picture = drawn(&on_floor(
        "[[solid]]\nshape = 'box'\ncenter = [1, 0.5, 0]\nsize = [1, 1, 1]\nmass = 5\nloose = true
         [[character]]\nposition = [0, 0, 0]\nscript = [{ seconds = 3, move = [1, 0, 0] }]
         [tuning]\nmoves = []",
    ));
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let is_sand = |pixel: &[u8]| {
        pixel[0] > 150 && pixel[2] > 80 && pixel[0].abs_diff(pixel[2]) > 60 && pixel[0] > pixel[2]
    };
    let section = picture.data().chunks(4).enumerate().skip(width * height * 2 / 3);
    let leftmost = section.filter(|(_, pixel)| is_sand(pixel)).map(|(at, _)| at % width).min();
    assert!(leftmost.unwrap() > width / 3, "{leftmost:?}");
}
