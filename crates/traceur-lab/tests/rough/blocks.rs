//! The boxes of a clean level, and the rough solids that they become.

use std::collections::HashMap;
use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::glam::DVec3;
use traceur::{Pose, Role};
use traceur_level::{Mesh, Primitive, Solid};

use crate::flaws::{Flaws, SLOPED};
use crate::stories::Story;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// It takes every flaw.
    Obstacle,
    /// The same, in one piece and with a grip field.
    Gripped,
    /// It does not lean, and its pieces are bevelled by no more than a seam.
    Floor,
    /// It is there only for the least headroom, and stays clean.
    Ceiling,
    /// Against a face that looks along -X. It leans with that, and is cut into lengths.
    Ladder,
    Water,
    /// From `min` to `max`.
    Rope,
    Bar,
}

#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub min: DVec3,
    pub max: DVec3,
    pub kind: Kind,
    /// Whether its top takes the slope, from its -X edge.
    pub slopes: bool,
}

pub(crate) fn block(kind: Kind, min: [f64; 3], max: [f64; 3]) -> Block {
    Block { min: min.into(), max: max.into(), kind, slopes: false }
}

impl Block {
    pub(crate) fn sloping(self) -> Self {
        Self { slopes: true, ..self }
    }
}

/// Every solid of a story, in the level's own space.
pub(crate) fn solids(story: &Story, flaws: &Flaws) -> Vec<Solid> {
    let mut maker = Maker { story, flaws, random: Pcg64::seed_from_u64(flaws.seed) };
    story.blocks.iter().flat_map(|block| maker.solids(block)).collect()
}

struct Maker<'a> {
    story: &'a Story,
    flaws: &'a Flaws,
    random: Pcg64,
}

impl Maker<'_> {
    fn up_to(&mut self, most: f64) -> f64 {
        self.random.random::<f64>() * most
    }

    fn solids(&mut self, block: &Block) -> Vec<Solid> {
        let (size, middle) = (block.max - block.min, block.min.midpoint(block.max));
        let with_role = |shape: Primitive, role| {
            let mut solid = Solid::new(shape, middle);
            solid.role = role;
            solid
        };
        let line = Primitive::Capsule { radius: 0.03, height: size.length() };
        match block.kind {
            Kind::Ceiling if !self.flaws.low => Vec::new(),
            Kind::Ceiling => vec![with_role(Primitive::Box { size }, Role::Solid)],
            Kind::Water => vec![with_role(Primitive::Box { size }, Role::Water)],
            Kind::Rope => vec![with_role(line, Role::Rope { capacity: 1 })],
            Kind::Bar => {
                let mut bar = with_role(line, Role::Bar { capacity: 1 });
                bar.rotation.x = 90.0;
                vec![bar]
            }
            Kind::Ladder => self.cut(block).iter().map(|piece| self.ladder(piece)).collect(),
            Kind::Obstacle | Kind::Gripped | Kind::Floor => {
                let pieces = self.cut(block);
                let mut solids = Vec::from_iter(pieces.iter().map(|it| self.rough(block, it)));
                solids.extend(self.clutter(block));
                solids
            }
        }
    }

    fn cut(&mut self, block: &Block) -> Vec<Block> {
        let (flaws, mut pieces) = (self.flaws, vec![*block]);
        let axes: &[usize] = match block.kind {
            Kind::Gripped => &[],
            Kind::Ladder => &[1],
            Kind::Floor => &[0, 2],
            _ => &[1, 2],
        };
        for &axis in axes.iter().filter(|_| flaws.pieces > 0.0) {
            let length = flaws.pieces * if block.kind == Kind::Floor { 2.0 } else { 1.0 };
            // The slope of a top needs some depth beneath it.
            let least = if axis == 1 && block.slopes {
                0.5 - flaws.rise(0.0, SLOPED).min(0.0)
            } else {
                0.5
            };
            for mut rest in std::mem::take(&mut pieces) {
                loop {
                    let at = rest.min[axis] + length * (0.6 + self.up_to(0.8));
                    if at > rest.max[axis] - least {
                        break;
                    }
                    let mut piece = rest;
                    (piece.max[axis], piece.slopes) = (at, rest.slopes && axis != 1);
                    rest.min[axis] = at + self.up_to(2.0 * flaws.seam) - flaws.seam;
                    pieces.push(piece);
                }
                pieces.push(rest);
            }
        }
        for piece in &mut pieces {
            let shift = [0, 1, 2].map(|_| self.up_to(flaws.offset) - 0.5 * flaws.offset);
            // Along a cut, the seam is the offset.
            for axis in (0..3).filter(|axis| !axes.contains(axis)) {
                piece.min[axis] += shift[axis];
                piece.max[axis] += shift[axis];
            }
            if axes.contains(&1) && piece.max.y == block.max.y {
                piece.max.y += shift[1];
            }
        }
        pieces
    }

    fn ladder(&self, piece: &Block) -> Solid {
        let (size, lean) = (piece.max - piece.min, self.flaws.lean);
        let size = DVec3::new(size.z, size.y / libm::cos(lean.to_radians()), size.x);
        let middle = self.flaws.leaned(self.story, piece.min.midpoint(piece.max));
        let mut solid = Solid::new(Primitive::Box { size }, middle);
        (solid.role, solid.rotation) = (Role::Ladder, DVec3::new(-lean, -90.0, 0.0));
        solid
    }

    /// Where the slope and the lean take a point of a block.
    fn warp(&self, block: &Block, piece: &Block, mut point: DVec3) -> DVec3 {
        if piece.slopes && point.y > piece.min.y.midpoint(piece.max.y) {
            point.y += self.flaws.rise(block.min.x, point.x);
        }
        if block.kind == Kind::Floor { point } else { self.flaws.leaned(self.story, point) }
    }

    /// A piece with its edges taken off, as a hull or as a mesh with noise.
    fn rough(&mut self, block: &Block, piece: &Block) -> Solid {
        let (flaws, size) = (self.flaws, piece.max - piece.min);
        let edge = if block.kind == Kind::Floor { flaws.edge / 6.0 } else { flaws.edge };
        let edge = edge.min(size.min_element() / 3.0);
        let lines = [0, 1, 2].map(|axis| {
            let (from, to) = (piece.min[axis], piece.max[axis]);
            let shares: &[f64] = if flaws.rounded { &[0.0, 0.5, 1.0] } else { &[0.0, 1.0] };
            let mut lines =
                Vec::from_iter(shares.iter().flat_map(|it| [from + edge * it, to - edge * it]));
            // No face's rise is spread over rows, which a falling top would fold.
            if flaws.noise > 0.0 && !(axis == 1 && piece.slopes && flaws.slope != 0.0) {
                let inner = to - from - 2.0 * edge;
                let cells = (inner / flaws.cell).floor();
                lines.extend(
                    (1..cells as u32).map(|at| from + edge + inner * f64::from(at) / cells),
                );
            }
            lines.sort_by(f64::total_cmp);
            lines.dedup();
            lines
        });
        let (mut mesh, mut known) = (Mesh::default(), HashMap::new());
        let mut corner = |at: [usize; 3], vertices: &mut Vec<DVec3>| {
            *known.entry(at).or_insert_with(|| {
                let on_box = DVec3::from([0, 1, 2].map(|axis| lines[axis][at[axis]]));
                let core = on_box.max(piece.min + edge).min(piece.max - edge);
                let out = on_box - core;
                let length = if flaws.rounded { out.length() } else { out.abs().element_sum() };
                let point = if edge > 0.0 { core + out * (edge / length) } else { core };
                let side = |axis: usize| {
                    f64::from(at[axis] + 1 == lines[axis].len()) - f64::from(at[axis] == 0)
                };
                // The rows of an edge stray together, or noise would fold it.
                let cell = (core * 1e3).round().to_array().map(|it| it as i64 as u64);
                let key = cell.iter().fold(flaws.seed, |key, it| key.rotate_left(21) ^ it);
                let stray = Pcg64::seed_from_u64(key).random_range(-1.0..1.0) * flaws.noise;
                let point = point + DVec3::from([0, 1, 2].map(side)).normalize() * stray;
                vertices.push(self.warp(block, piece, point));
                vertices.len() as u32 - 1
            })
        };
        for (a, b, c) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
            let cells = (1..lines[b].len()).flat_map(|i| (1..lines[c].len()).map(move |j| (i, j)));
            for (side, (i, j)) in cells.flat_map(|cell| [(0, cell), (lines[a].len() - 1, cell)]) {
                let [p, q, r, s] =
                    [(i - 1, j - 1), (i, j - 1), (i, j), (i - 1, j)].map(|(i, j)| {
                        let mut at = [side; 3];
                        (at[b], at[c]) = (i, j);
                        corner(at, &mut mesh.vertices)
                    });
                mesh.triangles.extend([[p, q, r], [p, r, s]]);
            }
        }
        let shape = match flaws.mesh || flaws.noise > 0.0 {
            true => Primitive::Mesh(Arc::new(mesh)),
            false => Primitive::Hull { points: mesh.vertices },
        };
        let mut solid = Solid::new(shape, DVec3::ZERO);
        solid.grips = block.kind == Kind::Gripped;
        solid
    }

    /// Small boxes on a block's top and on its -X face, near the story's line.
    fn clutter(&mut self, block: &Block) -> Vec<Solid> {
        let (size, edge) = (self.flaws.clutter, self.flaws.edge);
        let (min, max) = (block.min + edge + 0.1, block.max - edge - 0.1);
        // Any thinner, and a box would have no inside.
        let count = if size > 1e-3 { 24 } else { 0 };
        let bits = (0..count).filter_map(|at| {
            let mut place =
                DVec3::from([0, 1, 2].map(|axis| min[axis] + self.up_to(max[axis] - min[axis])));
            if at % 3 != 0 {
                place.z = (self.story.start.z + self.up_to(1.2) - 0.6).max(min.z).min(max.z);
            }
            let axis = usize::from(block.kind == Kind::Floor || at % 2 == 0);
            place[axis] = [block.min.x, block.max.y][axis];
            let mut half = DVec3::from([0, 1, 2].map(|_| 0.02 + self.up_to(0.08)));
            half[axis] = size;
            let turn = Pose::at(place).rotated(DVec3::AXES[axis] * self.up_to(90.0));
            let corners = (0..8).map(|bits: u32| {
                let signs =
                    DVec3::from([0, 1, 2].map(|axis| f64::from(bits >> axis & 1) * 2.0 - 1.0));
                let whole = Block { slopes: block.slopes && axis == 1, ..*block };
                self.warp(block, &whole, turn.to_world(signs * half))
            });
            let fits = (0..3).all(|other| other == axis || min[other] < max[other]);
            fits.then(|| Solid::new(Primitive::Hull { points: corners.collect() }, DVec3::ZERO))
        });
        bits.collect()
    }
}
