//! What the user is told: what was saved, and what went wrong.

use bevy::prelude::*;
use traceur_lab::shell::{print, remark};

/// How long a notice stays, in seconds.
const LIFETIME: f64 = 6.0;

/// The latest notice. Each goes to the terminal too.
#[derive(Resource, Default)]
pub(crate) struct Notices(Option<Notice>);

pub(crate) struct Notice {
    pub text: String,
    pub is_failure: bool,
    age: f64,
}

impl Notices {
    pub(crate) fn tell(&mut self, news: String) {
        _ = print(format_args!("{news}\n"));
        self.0 = Some(Notice { text: news, is_failure: false, age: 0.0 });
    }

    pub(crate) fn fail(&mut self, cause: String) {
        if self.0.as_ref().is_none_or(|last| last.text != cause) {
            remark(format_args!("error: {cause}"));
        }
        self.0 = Some(Notice { text: cause, is_failure: true, age: 0.0 });
    }

    /// Lets `seconds` pass, and gives the notice if it is still fresh.
    pub(crate) fn after(&mut self, seconds: f64) -> Option<&Notice> {
        self.0.take_if(|notice| {
            notice.age += seconds;
            notice.age > LIFETIME
        });
        self.0.as_ref()
    }
}
