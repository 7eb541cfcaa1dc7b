//! Other characters that are no plain capsules. The kernels pass over those, and each is met by itself.

use super::cast::{Candidate, hit_of};
use super::overlap::overlap;
use super::{Cast, Hit, Neighbourhood, Overlap, Volume, Wanted};
use crate::world::Part;

impl Neighbourhood {
    /// Each that is wanted.
    fn bystanders(&self, wanted: Wanted) -> impl Iterator<Item = (&Part, &Volume)> {
        let parts = &self.found.parts[self.found.parts.len() - self.characters.len()..];
        let all = parts.iter().zip(self.characters.iter().map(|it| &it.1));
        all.filter(move |(part, volume)| volume.form.is_some() && wanted.takes(part))
    }

    /// What a cast has met, or one of those if it comes sooner.
    #[cold]
    pub(super) fn or_bystander(&self, cast: &Cast<'_>, hit: Option<Hit>) -> Option<Hit> {
        let own = Volume { form: cast.form.copied(), ..cast.capsule.into() };
        let way = own.bounds().swept(cast.motion);
        let near = self.bystanders(cast.wanted).filter(|it| it.0.bounds.intersects(&way));
        let met = near.filter_map(|(part, volume)| {
            let (time, normal, point) = own.meet(cast.motion, volume)?;
            Some((
                (time, part.id),
                Candidate { time, primitive: 0, edge: None, point, normal },
                part,
            ))
        });
        let first = met.reduce(|best, other| if other.0 < best.0 { other } else { best });
        let sooner = first.filter(|it| hit.is_none_or(|hit| it.1.time < hit.fraction));
        sooner.map(|it| hit_of(it.2, &it.1)).or(hit)
    }

    #[cold]
    pub(super) fn overlap_bystanders(
        &self,
        own: &Volume,
        wanted: Wanted,
        visit: &mut dyn FnMut(&Part, Overlap),
    ) {
        for (part, volume) in self.bystanders(wanted) {
            let (normal, gap) = own.parting(volume);
            if gap < 0.0 {
                visit(part, overlap(part, 0, normal, -gap, false));
            }
        }
    }
}
