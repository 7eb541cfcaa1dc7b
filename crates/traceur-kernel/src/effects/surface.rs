//! The modifiers that a surface carries.
//!
//! Every hit holds a surface, so the lists are kept once for the process, and a surface has a number.

use std::fmt;
use std::sync::{PoisonError, RwLock};

use super::Modifier;
use crate::error::Error;

/// The most that one surface carries.
const MOST_ON_A_SURFACE: usize = 4;
/// The most different lists in a process, since none is ever freed.
const MOST_LISTS: usize = 4096;

static LISTS: RwLock<Vec<&'static [Modifier]>> = RwLock::new(Vec::new());

/// Up to four modifiers for whoever stands on or holds a solid, or is inside a sensor or water. They
/// act from the tick after the contact begins. Several bodies with the same ones count as one.
///
/// ```
/// use traceur::{Body, Modifier, SurfaceModifiers, dial};
///
/// let mut mud = Body::at([0.0, -0.5, 0.0]);
/// mud.surface.modifiers = SurfaceModifiers::new([Modifier::pace(0.4), dial("jump.height")?.times(0.5)?])?;
/// # Ok::<(), traceur::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct SurfaceModifiers(u16);

impl SurfaceModifiers {
    /// No modifier.
    pub const NONE: Self = Self(0);

    /// Keeps the list for as long as the process runs. There is room for 4,096 different ones.
    pub fn new(modifiers: impl IntoIterator<Item = Modifier>) -> Result<Self, Error> {
        let list: Vec<Modifier> = modifiers.into_iter().collect();
        Error::check_room("modifiers on a surface", list.len(), MOST_ON_A_SURFACE)?;
        list.iter().try_for_each(Modifier::validate)?;
        if list.is_empty() {
            return Ok(Self::NONE);
        }
        let mut lists = LISTS.write().unwrap_or_else(PoisonError::into_inner);
        let at = lists.iter().position(|known| *known == list).unwrap_or(lists.len());
        if at == lists.len() {
            Error::check_room("different lists of modifiers on surfaces", at + 1, MOST_LISTS)?;
            lists.push(list.leak());
        }
        Ok(Self(at as u16 + 1))
    }

    /// The modifiers.
    pub fn list(self) -> &'static [Modifier] {
        let Some(at) = usize::from(self.0).checked_sub(1) else { return &[] };
        LISTS.read().unwrap_or_else(PoisonError::into_inner)[at]
    }
}

impl fmt::Debug for SurfaceModifiers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.list().fmt(f)
    }
}
