//! Moving a box as the body is moved: out of what it is inside, and along what it meets.

use glam::DVec3;
use traceur_names::BodyId;

use super::planes::MAX_SURFACES;
use super::slide::Slide;
use crate::sweep::{BLOCK_GAP, Block, Hit, Space};

impl Space<'_> {
    /// Where a box ends that is pushed out of what it is inside and then slides by `motion`, passing through the
    /// body `except`. `met` is told of each hit. There is no such place for a box that is pinched.
    pub fn slide_block(
        &mut self,
        block: &Block,
        motion: DVec3,
        except: BodyId,
        mut met: impl FnMut(&Hit),
    ) -> Option<Block> {
        let (mut block, mut slide) = (self.free_block(*block, except)?, Slide::new(motion));
        while let Some(hit) = slide.next(|left| {
            let hit = self.sweep_block(&block, left, except);
            block = block.moved(left * hit.map_or(1.0, |hit| hit.fraction));
            hit
        }) {
            met(&hit);
            slide.turn(hit.normal);
        }
        Some(block)
    }

    fn free_block(&mut self, mut block: Block, except: BodyId) -> Option<Block> {
        for _ in 0..MAX_SURFACES {
            let Some(overlap) = self.overlap_block(&block, except) else { return Some(block) };
            // The way out of one thing never leads into another.
            let way = overlap.normal * (overlap.depth + BLOCK_GAP);
            block = block
                .moved(way * self.sweep_block(&block, way, except).map_or(1.0, |hit| hit.fraction));
        }
        None
    }
}
