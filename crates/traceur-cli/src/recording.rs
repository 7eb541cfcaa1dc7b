//! The trace and the picture that a command was asked for.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use traceur_lab::{Files, Output, Recorders, Tracks};
use traceur_level::Scene;

use crate::console::print;

pub(crate) struct Recording<'a> {
    trace: Option<Output>,
    picture: Option<(Output, &'a Path)>,
    tracks: Tracks,
}

impl<'a> Recording<'a> {
    /// Opens the files first, so that a bad name costs no run.
    pub(crate) fn start(
        files: &mut Files,
        trace: Option<&Path>,
        picture: Option<&'a Path>,
    ) -> Result<Self> {
        let trace = trace.map(|path| files.create(path)).transpose()?;
        let picture = picture.map(|path| files.create(path)).transpose()?.zip(picture);
        Ok(Self { trace, picture, tracks: Tracks::default() })
    }

    pub(crate) fn recorders(&mut self) -> Recorders<'_> {
        let mut recorders = Recorders::default();
        recorders.trace = self.trace.as_mut().map(|trace| trace as &mut dyn Write);
        recorders.tracks = self.picture.is_some().then_some(&mut self.tracks);
        recorders
    }

    /// Puts the files in place, and says where the picture is unless the output is JSON.
    pub(crate) fn finish(self, scene: &Scene, title: &str, json: bool) -> Result<()> {
        self.trace.map_or(Ok(()), |trace| trace.finish(&[]))?;
        let Some((picture, path)) = self.picture else { return Ok(()) };
        picture.finish(&self.tracks.draw(scene, title)?)?;
        if json { Ok(()) } else { print(format_args!("Picture: {}\n", path.display())) }
    }
}
