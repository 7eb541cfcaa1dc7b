//! Where a body keeps its shapes: in shape owners, on the physics server, in grid cells, or in a CSG mesh.

use godot::classes::{CollisionObject3D, CsgShape3D, GridMap, MeshLibrary, Shape3D};
use godot::prelude::*;
use traceur::Aabb;

use super::unlisted::{Feeler, Slot, Unlisted};
use crate::convert::{name_of, to_godot};

/// Names the parts of a body that change together: a shape owner's, or a grid cell's.
pub type Key = u64;

/// The key of the first shape that only the server knows of. No owner has as high a number.
const UNLISTED: Key = 1 << 32;

/// The most grid cells that are read round one character on one tick. Finer grids are read in turn.
const MOST_CELLS: i64 = 4096;

pub enum Source {
    Owners { object: Gd<CollisionObject3D>, owners: Vec<i32>, unlisted: Option<Unlisted> },
    Server(Unlisted),
    Cells { map: Gd<GridMap>, layout: Layout },
    Csg(Gd<CsgShape3D>),
}

/// What all the cells of a grid depend on.
#[derive(Default, PartialEq)]
pub struct Layout {
    library: Option<Gd<MeshLibrary>>,
    centres: [Vector3; 2],
    scale: f32,
}

/// Cheap to read, and different whenever the shapes under a key are.
#[derive(Clone, Copy, PartialEq)]
pub enum Fingerprint {
    Owner { first: InstanceId, count: i32, transform: Transform3D, disabled: bool },
    Cell { item: i32, orientation: i32 },
    Csg { mesh: Rid },
    Unlisted(Slot),
}

impl Fingerprint {
    pub fn is_enabled(&self) -> bool {
        !matches!(
            self,
            Self::Owner { disabled: true, .. } | Self::Unlisted(Slot { disabled: true, .. })
        )
    }
}

/// A cell's coordinates are 16 bits each.
fn key_of(cell: Vector3i) -> Key {
    cell.to_array().into_iter().fold(0, |key, part| key << 16 | Key::from(part as u16))
}

fn cell_of(key: Key) -> Vector3i {
    Vector3i::from_array([32, 16, 0].map(|shift| i32::from((key >> shift) as i16)))
}

impl Source {
    pub fn of(node: Gd<Node3D>) -> Option<Self> {
        match_class! { node,
            object @ CollisionObject3D => {
                let unlisted = object.is_class("PhysicsBody3D").then(|| Unlisted::new(object.get_rid()));
                Some(Self::Owners { object, owners: Vec::new(), unlisted })
            },
            map @ GridMap => Some(Self::Cells { map, layout: Layout::default() }),
            shape @ CsgShape3D => Some(Self::Csg(shape)),
            _ => None,
        }
    }

    pub fn object(&self) -> Option<&CollisionObject3D> {
        if let Self::Owners { object, .. } = self { Some(object) } else { None }
    }

    pub fn library(&self) -> Option<Gd<MeshLibrary>> {
        if let Self::Cells { layout, .. } = self { layout.library.clone() } else { None }
    }

    /// Reads which owners there are, or how the grid is laid out, and says if that has changed.
    pub fn read_layout(&mut self) -> bool {
        match self {
            Self::Server(unlisted) => unlisted.read_layout(None, false),
            Self::Owners { object, owners, unlisted } => {
                let now = object.get_shape_owners();
                let changed = now.as_slice() != owners.as_slice();
                now.as_slice().clone_into(owners);
                unlisted.as_mut().is_some_and(|it| it.read_layout(Some((object, owners)), changed))
                    || changed
            }
            Self::Cells { map, layout } => {
                let now = Layout {
                    library: map.get_mesh_library(),
                    centres: [Vector3i::ZERO, Vector3i::ONE].map(|cell| map.map_to_local(cell)),
                    scale: map.get_cell_scale(),
                };
                std::mem::replace(layout, now) != *layout
            }
            Self::Csg(_) => false,
        }
    }

    /// Whether it is quick to tell that it has the owners that it had.
    pub fn is_as_laid_out(&self) -> bool {
        matches!(self, Self::Owners { object, owners, .. } if object.get_shape_owners().as_slice() == owners.as_slice())
    }

    fn unlisted(&mut self) -> Option<&mut Unlisted> {
        match self {
            Self::Server(unlisted) => Some(unlisted),
            Self::Owners { unlisted, .. } => unlisted.as_mut(),
            _ => None,
        }
    }

    /// Whether it has shapes whose changes nothing signals.
    pub fn has_unlisted(&mut self) -> bool {
        self.unlisted().is_some_and(|it| it.len() > 0)
    }

    pub fn list_keys(&mut self, keys: &mut Vec<Key>) {
        keys.extend((UNLISTED..).take(self.unlisted().map_or(0, |it| it.len())));
        match self {
            Self::Server(_) => {}
            Self::Owners { owners, .. } => keys.extend(owners.iter().map(|&owner| owner as Key)),
            Self::Cells { map, .. } => keys.extend(map.get_used_cells().iter_shared().map(key_of)),
            Self::Csg(_) => keys.push(0),
        }
    }

    /// Adds a grid's cells, filled or not, within bounds in its own space.
    pub fn list_cells(&self, bounds: Aabb, keys: &mut Vec<Key>) {
        let Self::Cells { map, .. } = self else { return };
        let [low, high] = [bounds.min, bounds.max].map(|corner| map.local_to_map(to_godot(corner)));
        let sides = [(low.x, high.x), (low.y, high.y), (low.z, high.z)];
        let sides = sides.map(|(low, high)| i64::from(high) - i64::from(low) + 1);
        if sides.into_iter().fold(1, i64::saturating_mul) <= MOST_CELLS {
            for x in low.x..=high.x {
                for y in low.y..=high.y {
                    keys.extend((low.z..=high.z).map(|z| key_of(Vector3i::new(x, y, z))));
                }
            }
        }
    }

    /// `None` if there is nothing under the key.
    pub fn fingerprint(
        &mut self,
        key: Key,
        is_near: bool,
        tick: u64,
        feeler: &mut Feeler,
    ) -> Option<Fingerprint> {
        if let Some((place, unlisted)) = key.checked_sub(UNLISTED).zip(self.unlisted()) {
            return unlisted.read(place as usize, is_near, tick, feeler).map(Fingerprint::Unlisted);
        }
        match self {
            Self::Server(_) => None,
            Self::Owners { object, owners, .. } => {
                owners.binary_search(&(key as i32)).ok()?;
                let owner = key as u32;
                let count = Some(object.shape_owner_get_shape_count(owner)).filter(|&n| n > 0)?;
                Some(Fingerprint::Owner {
                    first: object.shape_owner_get_shape(owner, 0)?.instance_id_unchecked(),
                    count,
                    transform: object.shape_owner_get_transform(owner),
                    disabled: object.is_shape_owner_disabled(owner),
                })
            }
            Self::Cells { map, .. } => {
                let item = Some(map.get_cell_item(cell_of(key))).filter(|&item| item >= 0)?;
                Some(Fingerprint::Cell {
                    item,
                    orientation: map.get_cell_item_orientation(cell_of(key)),
                })
            }
            Self::Csg(shape) => {
                // Each rebuild makes a new mesh.
                let mesh = shape.get_base();
                let collides =
                    mesh.is_valid() && shape.is_root_shape() && shape.is_using_collision();
                collides.then_some(Fingerprint::Csg { mesh })
            }
        }
    }

    /// The shapes under a key, each with its transform in the node's space.
    pub fn shapes(
        &mut self,
        key: Key,
        fingerprint: Fingerprint,
    ) -> Vec<(Gd<Shape3D>, Transform3D)> {
        match (self, fingerprint) {
            (Self::Owners { object, .. }, Fingerprint::Owner { count, transform, .. }) => (0
                ..count)
                .filter_map(|at| Some((object.shape_owner_get_shape(key as u32, at)?, transform)))
                .collect(),
            (Self::Cells { map, layout }, Fingerprint::Cell { item, .. }) => {
                let library = layout.library.as_ref();
                let library = library.filter(|library| library.get_item_list().contains(item));
                let Some(library) = library else { return Vec::new() };
                let basis = map.get_cell_item_basis(cell_of(key)) * layout.scale;
                let cell = Transform3D::new(basis, map.map_to_local(cell_of(key)));
                let listed: Vec<Variant> = library.get_item_shapes(item).iter_shared().collect();
                let pairs = listed.chunks_exact(2).filter_map(|pair| {
                    Some((pair[0].try_to().ok()?, cell * pair[1].try_to::<Transform3D>().ok()?))
                });
                pairs.collect()
            }
            (Self::Csg(shape), _) => {
                let baked = shape.bake_collision_shape();
                baked.map(|faces| (faces.upcast(), Transform3D::IDENTITY)).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// How a message names what is under a key, if a node has it.
    pub fn name(&self, key: Key) -> Option<String> {
        Some(match self {
            Self::Server(_) => return None,
            Self::Owners { .. } if key >= UNLISTED => return None,
            Self::Owners { object, .. } => {
                let owner = object.shape_owner_get_owner(key as u32);
                let owner = owner.and_then(|owner| owner.try_cast::<Node>().ok());
                name_of(&owner.unwrap_or_else(|| object.clone().upcast()))
            }
            Self::Cells { map, .. } => format!("{}, cell {}", name_of(map), cell_of(key)),
            Self::Csg(shape) => name_of(shape),
        })
    }
}
