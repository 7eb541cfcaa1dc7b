//! A move's dials, whatever their type.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::dial::{Dial, Dials};

pub(crate) trait Group: Any + Send + Sync {
    fn dials(&self) -> Vec<Dial>;

    /// These, each with the value that `change` gives it.
    fn changed(&self, change: &dyn Fn(&Dial) -> f64) -> Arc<dyn Group>;
}

pub(crate) fn changed<D: Dials>(dials: &D, change: &dyn Fn(&Dial) -> f64) -> D {
    let list = dials.list();
    dials.with(&|name| list.iter().find(|dial| dial.name == name).map(change))
}

impl<D: Dials> Group for D {
    fn dials(&self) -> Vec<Dial> {
        self.list()
    }

    fn changed(&self, change: &dyn Fn(&Dial) -> f64) -> Arc<dyn Group> {
        Arc::new(changed(self, change))
    }
}

/// The dials of a move that is made at run time.
pub(crate) struct Listed(pub Vec<Dial>);

impl Group for Listed {
    fn dials(&self) -> Vec<Dial> {
        self.0.clone()
    }

    fn changed(&self, change: &dyn Fn(&Dial) -> f64) -> Arc<dyn Group> {
        Arc::new(Self(self.0.iter().map(|dial| Dial { value: change(dial), ..*dial }).collect()))
    }
}

impl fmt::Debug for dyn Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.dials().iter().map(|dial| (dial.name, dial.value))).finish()
    }
}
