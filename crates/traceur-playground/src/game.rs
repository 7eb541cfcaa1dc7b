//! The game that is shown: a session of one's own, or a place on a server.

use anyhow::{Context, Result};
use bevy::prelude::*;
use traceur::glam::DVec3;
use traceur::{Body, BodyId, Input, SimpleWorld, World};
use traceur_lab::session::{Highlight, Journal, Performer, Session};
use traceur_lab::shell::{Files, print};
use traceur_lab::{Route, TourReport, find_station};
use traceur_level::{Scene, Stage};
use traceur_pose::Animator;

use crate::arguments::Arguments;
use crate::guest::Guest;
use crate::link::Link;

pub(crate) enum Venue {
    Local(Box<Session>),
    Online(Box<Guest>, Link),
}

#[derive(Resource)]
pub(crate) struct Game {
    pub venue: Venue,
    pub paused: bool,
    /// Counts the levels that have been shown.
    pub edition: u32,
    /// How the autopilot fared, if it was asked.
    pub tour: Option<TourReport>,
    route: Option<Route>,
    /// The share of a tick that has passed and is not yet played.
    pub owed: f64,
}

impl Game {
    /// The highlights are those of the autopilot's tour, if it is to be followed.
    pub(crate) fn start(
        arguments: &Arguments,
        scene: Scene,
        files: &mut Files,
    ) -> Result<(Self, Vec<Highlight>)> {
        let route = match &arguments.route {
            Some(path) => Some(Route::open(files.protect(path))?),
            None => arguments.level_file().is_none().then(Route::course),
        };
        let venue = match (Link::asked_for(arguments, files)?, &arguments.play) {
            (Some(link), _) => Venue::Online(Box::new(Guest::new(scene)?), link),
            (None, Some(path)) => {
                let session =
                    Session::playing(scene).with_context(|| path.display().to_string())?;
                Venue::Local(Box::new(session))
            }
            (None, None) => Venue::Local(Box::new(Session::new(scene)?)),
        };
        let mut game = Self { venue, paused: false, edition: 0, tour: None, route, owed: 0.0 };
        if let Some((name, session)) = arguments.station.as_ref().zip(game.session()) {
            session.go_to_station(find_station(&session.scene, name, 0)?);
            session.tick(&Input::default())?;
        }
        let highlights = if arguments.autopilot { game.follow_autopilot()? } else { Vec::new() };
        Ok((game, highlights))
    }

    /// Starts again, with the autopilot at the controls.
    pub(crate) fn follow_autopilot(&mut self) -> Result<Vec<Highlight>> {
        let Venue::Local(session) = &self.venue else { return Ok(Vec::new()) };
        let scene = &session.scene;
        let route = self.route.clone().unwrap_or_else(|| Route::through(scene));
        let (session, report, highlights) = session.touring(&route)?;
        _ = print(&report);
        (self.venue, self.tour) = (Venue::Local(Box::new(session)), Some(report));
        Ok(highlights)
    }

    pub(crate) fn session(&mut self) -> Option<&mut Session> {
        match &mut self.venue {
            Venue::Local(session) => Some(session),
            Venue::Online(..) => None,
        }
    }

    pub(crate) fn scene(&self) -> &Scene {
        match &self.venue {
            Venue::Local(session) => &session.scene,
            Venue::Online(guest, _) => &guest.scene,
        }
    }

    pub(crate) fn stage(&self) -> &Stage {
        match &self.venue {
            Venue::Local(session) => session.arena.stage(),
            Venue::Online(guest, _) => guest.arena.stage(),
        }
    }

    pub(crate) fn world(&self) -> &SimpleWorld {
        self.stage().world()
    }

    pub(crate) fn now(&self) -> u64 {
        self.stage().last_tick()
    }

    pub(crate) fn dt(&self) -> f64 {
        1.0 / self.scene().tick_rate
    }

    /// How far through the tick the frame is.
    pub(crate) fn alpha(&self) -> f64 {
        match &self.venue {
            Venue::Local(_) if self.paused => 1.0,
            Venue::Local(_) => self.owed,
            Venue::Online(guest, _) => guest.client.alpha(),
        }
    }

    /// A body as it is to be drawn. Online, the server has the doors and loads.
    pub(crate) fn body(&self, id: BodyId) -> Option<Body> {
        match &self.venue {
            Venue::Online(guest, _) if guest.client.is_taken_over(id) => {
                guest.client.body(id).map(|it| it.body)
            }
            _ => self.world().body(id),
        }
    }

    /// The player first. Online there is only the player, once it has joined.
    pub(crate) fn performers(&self) -> &[Performer] {
        match &self.venue {
            Venue::Local(session) => session.performers(),
            Venue::Online(guest, _) => guest.performer.as_slice(),
        }
    }

    pub(crate) fn player(&self) -> Option<&Performer> {
        self.performers().first()
    }

    /// How far from its state the player is drawn, while a correction is eased over.
    pub(crate) fn easing(&self) -> DVec3 {
        match &self.venue {
            Venue::Local(_) => DVec3::ZERO,
            Venue::Online(guest, _) => guest.easing(),
        }
    }

    pub(crate) fn journal(&self) -> &Journal {
        match &self.venue {
            Venue::Local(session) => &session.journal,
            Venue::Online(guest, _) => &guest.journal,
        }
    }

    /// Why the server is gone, if it is.
    pub(crate) fn lost(&self) -> Option<&str> {
        let Venue::Online(_, Link::Lost(cause)) = &self.venue else { return None };
        Some(cause)
    }

    pub(crate) fn is_scripted(&self) -> bool {
        matches!(&self.venue, Venue::Local(session) if session.is_scripted())
    }

    pub(crate) fn dress(&mut self, animator: Animator) {
        match &mut self.venue {
            Venue::Local(session) => session.posers[0].dress(Some(animator)),
            Venue::Online(guest, _) => guest.poser.dress(Some(animator)),
        }
    }
}
