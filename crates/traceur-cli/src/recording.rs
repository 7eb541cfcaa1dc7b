//! The trace and the picture that a command was asked for.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use traceur_lab::shell::{Files, Output};
use traceur_lab::{Error, Recorders, Tracks};
use traceur_level::Scene;
use traceur_level::text::printable;

use crate::console::print;

pub(crate) struct Recording {
    trace: Option<Output>,
    picture: Option<Output>,
    tracks: Tracks,
}

impl Recording {
    /// Opens the files first, so that a bad name costs no run.
    pub(crate) fn start(
        files: &mut Files,
        trace: Option<&Path>,
        picture: Option<&Path>,
    ) -> Result<Self> {
        let trace = trace.map(|path| files.create(path)).transpose()?;
        let picture = picture.map(|path| files.create(path)).transpose()?;
        Ok(Self { trace, picture, tracks: Tracks::default() })
    }

    /// Records what `play` plays.
    pub(crate) fn of<T>(
        &mut self,
        play: impl FnOnce(Recorders<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut recorders = Recorders::default();
        recorders.trace = self.trace.as_mut().map(|trace| trace as &mut dyn Write);
        recorders.tracks = self.picture.is_some().then_some(&mut self.tracks);
        let report = play(recorders)?;
        // On standard output, the report must not land in the middle of a line.
        self.trace.as_mut().map_or(Ok(()), Write::flush).map_err(Error::Trace)?;
        Ok(report)
    }

    /// Puts the files in place, and says where the picture is unless the output is JSON.
    pub(crate) fn finish(self, scene: &Scene, title: &str, json: bool) -> Result<()> {
        self.trace.map(|trace| trace.finish(&[])).transpose()?;
        let Some(picture) = self.picture else { return Ok(()) };
        let path = picture.finish(&self.tracks.draw(scene, title)?)?;
        if json { Ok(()) } else { print(format_args!("Picture: {}\n", printable(path.display()))) }
    }
}
