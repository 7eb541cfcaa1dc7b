//! Other characters that are no plain capsules. The kernels pass over those, and each is met by itself.

use super::cast::{Candidate, hit_of};
use super::overlap::overlap;
use super::{Cast, Filter, Hit, Neighbourhood, Overlap, Volume};
use crate::world::Part;

impl Neighbourhood {
    /// Each that the filter takes, with its place among the primitives.
    fn bystanders(&self, filter: Filter) -> impl Iterator<Item = (u32, &Part, &Volume)> {
        let (parts, primitives) = self.from_world;
        let all = self.characters.iter().zip(&self.found.parts[parts..]).zip(primitives as u32..);
        all.filter_map(move |(((_, volume), part), at)| {
            (volume.form.is_some() && filter.accepts(part)).then_some((at, part, volume))
        })
    }

    /// What a cast has met, or one of those if it comes sooner.
    #[cold]
    pub(super) fn or_bystander(&self, cast: &Cast<'_>, hit: Option<Hit>) -> Option<Hit> {
        let own = Volume { form: cast.form.copied(), ..cast.capsule.into() };
        let way = own.bounds().swept(cast.motion);
        let near = self.bystanders(cast.filter).filter(|it| it.2.bounds().intersects(&way));
        let met = near.filter_map(|(primitive, part, volume)| {
            let (time, normal, point) = own.meet(cast.motion, volume)?;
            Some(((time, part.id), Candidate { time, primitive, edge: None, point, normal }))
        });
        let first = met.reduce(|best, other| if other.0 < best.0 { other } else { best });
        let sooner = first.filter(|it| hit.is_none_or(|hit| it.1.time < hit.fraction));
        sooner.map(|it| hit_of(&self.found, &it.1)).or(hit)
    }

    #[cold]
    pub(super) fn overlap_bystanders(
        &self,
        own: &Volume,
        filter: Filter,
        visit: &mut dyn FnMut(&Part, Overlap),
    ) {
        for (_, part, volume) in self.bystanders(filter) {
            let (normal, gap) = own.parting(volume);
            if gap < 0.0 {
                visit(part, overlap(part, 0, normal, -gap, false));
            }
        }
    }
}
