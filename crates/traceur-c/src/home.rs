//! Where a host lives: by itself, or within the stage that moves a level's platforms.

use traceur::{BodyId, Host, State};
use traceur_level::{Checkpoint, Stage};

use crate::call::Result;

pub(crate) enum Home {
    Bare(Box<Host>),
    Staged(Box<dyn Staging>),
}

/// A [`Stage`]. As a trait object, its code is reached only from the call that makes one, and so is not in the WebAssembly's core.
pub(crate) trait Staging: Send {
    fn host(&self) -> &Host;
    fn host_mut(&mut self) -> &mut Host;
    fn drives(&self, key: BodyId) -> bool;
    fn is_deadly(&self, state: &State) -> bool;
    /// Has the triggers send the characters who are in them, and moves the platforms.
    fn before_tick(&mut self, dt: f64) -> Result;
    fn after_tick(&mut self);
    fn checkpoint(&self) -> Checkpoint;
    fn set_clocks(&mut self, checkpoint: &Checkpoint) -> Result;
}

impl Staging for Stage {
    fn host(&self) -> &Host {
        self.host()
    }

    fn host_mut(&mut self) -> &mut Host {
        self.host_mut()
    }

    fn drives(&self, key: BodyId) -> bool {
        self.drives(key)
    }

    fn is_deadly(&self, state: &State) -> bool {
        self.trigger_at(state).is_some_and(|it| it.deadly)
    }

    fn before_tick(&mut self, dt: f64) -> Result {
        let all = self.host().characters.as_slice().iter();
        let sent = Vec::from_iter(all.filter_map(|it| Some((it.id, self.trigger_at(&it.state)?))));
        for (key, trigger) in sent.into_iter().filter(|(_, trigger)| !trigger.deadly) {
            trigger.send(&mut self.host_mut().characters[key].state)?;
        }
        Ok(self.move_on(dt)?)
    }

    fn after_tick(&mut self) {
        self.answer_crushes();
    }

    fn checkpoint(&self) -> Checkpoint {
        self.checkpoint()
    }

    fn set_clocks(&mut self, checkpoint: &Checkpoint) -> Result {
        Ok(self.set_clocks(checkpoint)?)
    }
}

impl std::ops::Deref for Home {
    type Target = Host;

    fn deref(&self) -> &Host {
        match self {
            Self::Bare(host) => host,
            Self::Staged(stage) => stage.host(),
        }
    }
}

impl std::ops::DerefMut for Home {
    fn deref_mut(&mut self) -> &mut Host {
        match self {
            Self::Bare(host) => host,
            Self::Staged(stage) => stage.host_mut(),
        }
    }
}

impl Home {
    /// Whether a level's file says where a body is.
    pub(crate) fn drives(&self, key: BodyId) -> bool {
        matches!(self, Self::Staged(stage) if stage.drives(key))
    }
}
