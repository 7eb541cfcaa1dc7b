//! A second copy of a world's geometry, queried by code that shares nothing with the sweeps.

mod distance;
mod form;
mod line;
mod round;
mod wide_tree;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy};
use traceur::glam::DVec3;
use traceur::{Body, BodyId, Pose, ShapeKind, SimpleWorld};
use traceur_level::limits::BODY_TRIANGLES;

pub(crate) use self::distance::{Segment, Triangle, segment_segment};
use self::form::Form;
pub(crate) use self::form::{Span, around};
use self::line::Line;

/// One body of the world.
#[derive(Clone)]
pub(crate) struct Piece {
    pub id: BodyId,
    pub body: Body,
    pub form: Arc<Form>,
    /// Whether it has ever moved, which makes its place in the tree stale.
    pub has_moved: bool,
    /// All that it covered during the last tick.
    pub bounds: Aabb,
}

impl Piece {
    fn new(id: BodyId, body: Body, form: Arc<Form>) -> Self {
        Self { id, body, has_moved: body.moved(), bounds: swept_bounds(&form, &body), form }
    }

    /// Whether it stops, from some side at least, a character that meets these layers.
    pub(crate) fn is_solid_to(&self, layers: u32) -> bool {
        self.body.role.is_solid() && self.body.layers & layers != 0
    }

    /// The distance from a segment in the world (0 inside a solid), or `limit` if that is less.
    pub(crate) fn distance(&self, segment: Segment, limit: f64) -> f64 {
        self.form.distance(segment.map(|end| self.body.pose.to_local(end)), limit)
    }

    /// Reports where the endless line through a segment in the world goes through the piece, as
    /// shares of the segment.
    pub(crate) fn spans(&self, [from, to]: Segment, mut found: impl FnMut(Span)) {
        let length = from.distance(to);
        let middle = (self.bounds.center() - from).dot(to - from) / (length * length);
        let reach = (self.bounds.half_extents().length() + 1.0) / length;
        let (first, last) = (middle - reach, middle + reach);
        let line = [first, last].map(|share| self.body.pose.to_local(from + (to - from) * share));
        self.form.spans(line, |span| {
            found(Span {
                enter: first + span.enter * (last - first),
                leave: first + span.leave * (last - first),
                normal: self.body.pose.rotation * span.normal,
            });
        });
    }

    /// As [`Self::spans`], but may leave out what is beyond the segment's ends, which spares a
    /// short segment most of a large mesh.
    pub(crate) fn spans_within(&self, segment: Segment, mut found: impl FnMut(Span)) {
        if !matches!(*self.form, Form::Faceted { heart: None, .. }) {
            return self.spans(segment, found);
        }
        self.form.spans(segment.map(|end| self.body.pose.to_local(end)), |span| {
            found(Span { normal: self.body.pose.rotation * span.normal, ..span });
        });
    }
}

fn swept_bounds(form: &Form, body: &Body) -> Aabb {
    let corners = |pose: Pose| form.bounds().vertices().map(|corner| pose.to_world(corner));
    Aabb::from_points([body.pose, body.previous_pose].into_iter().flat_map(corners))
}

/// The audit's own copy of a world.
#[derive(Clone)]
pub(crate) struct Geometry {
    /// The ids of all the world's bodies, to notice when one comes or goes.
    ids: Vec<BodyId>,
    pieces: Vec<Piece>,
    tree: Bvh,
    movers: Vec<usize>,
    places: BTreeMap<BodyId, usize>,
}

impl Geometry {
    /// Copies a world.
    ///
    /// # Panics
    ///
    /// If the world holds a kind of shape that is newer than this crate.
    pub(crate) fn of(world: &SimpleWorld) -> Self {
        Self::reusing(world, BTreeMap::new())
    }

    fn reusing(world: &SimpleWorld, mut known: BTreeMap<BodyId, Arc<Form>>) -> Self {
        // Bodies that share a mesh share its form.
        let mut meshes = HashMap::new();
        let pieces: Vec<Piece> = (world.bodies())
            .filter_map(|(id, shape, body)| {
                let mut make =
                    || known.remove(&id).or_else(|| Form::of(shape.kind()).map(Arc::new));
                let form = match shape.kind() {
                    ShapeKind::Mesh { triangles, .. } => {
                        meshes.entry(triangles.as_ptr()).or_insert_with(make).clone()
                    }
                    _ => make(),
                };
                let form = form.expect("the audit must know every kind of shape");
                (!form.is_empty()).then(|| Piece::new(id, *body, form))
            })
            .collect();
        let bounds = pieces.iter().map(|piece| piece.bounds).enumerate();
        Self {
            ids: world.bodies().map(|(id, ..)| id).collect(),
            tree: Bvh::from_iter(BvhBuildStrategy::Binned, bounds),
            movers: (0..pieces.len()).filter(|&index| pieces[index].has_moved).collect(),
            places: pieces.iter().enumerate().map(|(at, piece)| (piece.id, at)).collect(),
            pieces,
        }
    }

    /// Catches up with the bodies that have moved, come or gone. Call it before auditing a tick.
    pub(crate) fn follow(&mut self, world: &SimpleWorld) {
        if !world.bodies().map(|(id, ..)| id).eq(self.ids.iter().copied()) {
            let known = self.pieces.drain(..).map(|piece| (piece.id, piece.form)).collect();
            *self = Self::reusing(world, known);
        }
        let mut bodies = world.bodies();
        for (index, piece) in self.pieces.iter_mut().enumerate() {
            let Some((_, _, body)) = bodies.find(|(id, ..)| *id == piece.id) else { break };
            if piece.body != *body {
                piece.body = *body;
                piece.bounds = swept_bounds(&piece.form, body);
                if !std::mem::replace(&mut piece.has_moved, true) {
                    self.movers.push(index);
                }
            }
        }
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The surfaces of the solids on some layers, in the world. If they have more than `most`
    /// triangles, the pieces with the most give an even sample of theirs. A box stays whole.
    pub(crate) fn surfaces(&self, layers: u32, most: usize) -> impl Iterator<Item = Triangle> {
        let solids = self.pieces.iter().filter(move |piece| piece.is_solid_to(layers));
        let counts: Vec<usize> = solids.clone().map(|piece| piece.form.surface().len()).collect();
        let fits = |&share: &usize| counts.iter().map(|&it| it.min(share)).sum::<usize>() <= most;
        let mut shares = std::iter::successors(Some(most), |share| Some(share * 3 / 4));
        let share = shares.find(fits).unwrap_or(most).max(BODY_TRIANGLES);
        solids.flat_map(move |piece| {
            let surface = piece.form.surface();
            let sample = (0..surface.len()).step_by(surface.len().div_ceil(share));
            sample.map(move |index| surface[index].map(|corner| piece.body.pose.to_world(corner)))
        })
    }

    pub(crate) fn piece(&self, id: BodyId) -> Option<&Piece> {
        self.places.get(&id).map(|&at| &self.pieces[at])
    }

    /// The pieces that have ever moved.
    pub(crate) fn movers(&self) -> impl Iterator<Item = &Piece> {
        self.movers.iter().map(|&index| &self.pieces[index])
    }

    /// The box round all the solids, if there are any, less dynamic ones that have moved: those may
    /// fall for ever.
    pub(crate) fn bounds(&self) -> Option<Aabb> {
        let solids = self.pieces.iter().filter(|piece| piece.is_solid_to(u32::MAX));
        let solids = solids.filter(|piece| !piece.has_moved || piece.body.mass.is_none());
        solids.map(|piece| piece.bounds).reduce(|a, b| a.merged(&b))
    }

    /// The pieces whose bounds pass a test.
    fn select(&self, test: impl Fn(&Aabb) -> bool + Copy) -> impl Iterator<Item = &Piece> {
        let fixed = self.tree.leaves(move |node| test(&node.aabb()));
        let fixed =
            fixed.map(|index| &self.pieces[index as usize]).filter(|piece| !piece.has_moved);
        fixed.chain(self.movers().filter(move |piece| test(&piece.bounds)))
    }

    /// The pieces that may have touched a box during the last tick.
    pub(crate) fn near(&self, bounds: Aabb) -> impl Iterator<Item = &Piece> {
        self.select(move |other| other.intersects(&bounds))
    }

    /// The pieces that a segment may go through.
    pub(crate) fn along(&self, segment: Segment) -> impl Iterator<Item = &Piece> {
        let line = Line::new(segment);
        self.select(move |bounds| line.meets(bounds))
    }

    /// The distance from a segment to the nearest solid on some layers, or `limit` if that is less.
    pub(crate) fn clearance(&self, segment: Segment, layers: u32, limit: f64) -> f64 {
        let solids = self.near(around(segment, limit)).filter(|piece| piece.is_solid_to(layers));
        solids.fold(limit, |nearest, piece| piece.distance(segment, nearest))
    }

    /// Whether a segment enters no solid on some layers.
    pub(crate) fn is_clear(&self, segment: Segment, layers: u32) -> bool {
        !self.along(segment).filter(|piece| piece.is_solid_to(layers)).any(|piece| {
            let local = segment.map(|end| piece.body.pose.to_local(end));
            piece.form.is_sheet_crossed(local).unwrap_or_else(|| {
                let mut is_entered = false;
                piece.spans(segment, |span| is_entered |= (0.0..=1.0).contains(&span.enter));
                is_entered
            })
        })
    }

    /// The first solid surface on some layers that a segment enters.
    pub(crate) fn first_hit(&self, segment: Segment, layers: u32) -> Option<(Span, &Piece)> {
        let mut first: Option<(Span, &Piece)> = None;
        for piece in self.along(segment).filter(|piece| piece.is_solid_to(layers)) {
            piece.spans_within(segment, |span| {
                if (0.0..=first.map_or(1.0, |(first, _)| first.enter)).contains(&span.enter) {
                    first = Some((span, piece));
                }
            });
        }
        first
    }
}

/// Two level directions that make a right-handed frame with `up`: +X and +Z when up is +Y.
pub(crate) fn level_axes(up: DVec3) -> [DVec3; 2] {
    let east = if up.x.abs() < 0.9 { DVec3::X } else { DVec3::Y };
    let east = east.reject_from_normalized(up).normalize();
    [east, east.cross(up)]
}

#[cfg(test)]
mod tests {
    use traceur::Shape;

    use super::*;

    #[test]
    fn a_shared_mesh_is_copied_once_and_sampled_evenly() {
        let corners = [DVec3::ZERO, DVec3::X, DVec3::Z];
        let (mesh, mut world) =
            (Shape::mesh(corners, [[0, 1, 2]; 1000]).unwrap(), SimpleWorld::new());
        for shape in [mesh.clone(), mesh, Shape::cuboid(DVec3::ONE).unwrap()] {
            world.add(shape, Body::at(DVec3::Y * 9.0 * world.bodies().count() as f64)).unwrap();
        }
        let geometry = Geometry::of(&world);
        assert!(Arc::ptr_eq(&geometry.pieces[0].form, &geometry.pieces[1].form));
        assert_eq!(geometry.surfaces(u32::MAX, 2012).count(), 2012);
        let sample = Vec::from_iter(geometry.surfaces(u32::MAX, 200));
        let near = |height: f64| sample.iter().filter(|it| (it[0].y - height).abs() < 1.0).count();
        assert!(sample.len() <= 200 && near(0.0) > 50 && near(9.0) > 50 && near(18.0) == 12);
    }
}
