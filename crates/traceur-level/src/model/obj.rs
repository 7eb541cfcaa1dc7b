//! Wavefront OBJ: vertices and faces. Materials are never opened.
//!
//! No library serves. `tobj` 4 refuses continued lines, comments after a face and RGBA vertices, gives
//! no line with an error, and passes over a mangled `v`, which shifts every later index. `obj` and
//! `obj-rs` read `f32`. `wavefront_obj` refuses continued lines and cuts concave faces as fans.

use std::borrow::Cow;
use std::str::SplitWhitespace;
use std::sync::Arc;

use glam::DVec3;

use super::{Mesh, Model, Summary, check_count, polygon};
use crate::error::{Result, bail, excerpt};
use crate::{Error, limits};

/// Statements that say nothing about the shape of a face.
const IRRELEVANT: &str = "vt vn vp o g s mg usemtl mtllib usemap maplib lod bevel c_interp \
    d_interp shadow_obj trace_obj ctech stech cstype deg bmat step parm trim hole scrv sp end con";

pub(crate) fn read(text: &str) -> Result<Model> {
    let mut reader = Reader::default();
    for (line, statement) in statements(text) {
        (reader.statement(line, &statement)).map_err(|error| error.at_line(line))?;
    }
    reader.finish()
}

/// Each statement with its first line's number, free of comments and with continuations joined.
fn statements(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    fn code(line: &str) -> &str {
        line.split('#').next().unwrap_or(line).trim_end()
    }
    let mut lines = text.lines().map(code).zip(1..);
    std::iter::from_fn(move || {
        let (first, number) = lines.next()?;
        let mut statement = Cow::Borrowed(first);
        while statement.ends_with('\\') {
            let joined = statement.to_mut();
            joined.pop();
            joined.push(' ');
            joined.push_str(lines.next().map_or("", |(line, _)| line));
        }
        Some((number, statement))
    })
}

#[derive(Default)]
struct Reader {
    vertices: Vec<DVec3>,
    /// The corners of all faces, end to end. A face may name a vertex that comes later.
    corners: Vec<u32>,
    /// Each face's line and number of corners.
    faces: Vec<(usize, usize)>,
    summary: Summary,
}

impl Reader {
    fn statement(&mut self, line: usize, statement: &str) -> Result<()> {
        let mut words = statement.split_whitespace();
        let summary = &mut self.summary;
        match words.next() {
            None => {}
            Some("v") => {
                self.vertices.push(vertex(words)?);
                check_count(self.vertices.len(), limits::VERTICES, "vertices")?;
            }
            Some("f" | "fo") => self.face(line, words)?,
            Some("p" | "l") => summary.skip("points and lines", 1, "they have no surface"),
            Some("curv" | "curv2" | "surf") => {
                summary.skip("curves and surfaces", 1, "export them as polygons");
            }
            Some(word) if IRRELEVANT.split(' ').any(|known| known == word) => {}
            // Passing over a mangled vertex would shift every later index.
            Some("V" | "F") => {
                bail!("OBJ statements are in lower case, not `{}`", excerpt(statement))
            }
            Some(word) if is_mangled(word) => {
                let word = excerpt(word).escape_default().to_string();
                bail!("`{word}` must be `v` or `f` alone, and then a space");
            }
            Some(_) => summary.skip("unknown statements", 1, "they are not part of OBJ"),
        }
        Ok(())
    }

    fn face(&mut self, line: usize, words: SplitWhitespace) -> Result<()> {
        let before = self.corners.len();
        for word in words {
            self.corners.push(index(word, self.vertices.len())?);
        }
        let (count, limit) = (self.corners.len() - before, limits::POLYGON_CORNERS);
        if count < 3 {
            bail!("a face needs 3 corners but has {count}; is the file truncated?");
        }
        if count > limit {
            bail!("a face has {count} corners, beyond the limit of {limit}");
        }
        self.faces.push((line, count));
        self.summary.triangles += count - 2;
        check_count(self.summary.triangles, limits::TRIANGLES, "triangles")
    }

    fn finish(self) -> Result<Model> {
        let count = self.vertices.len();
        if self.faces.is_empty() {
            bail!("has {count} vertices and no faces; it is truncated, empty or not an OBJ file");
        }
        let mut mesh =
            Mesh { vertices: self.vertices, triangles: Vec::with_capacity(self.summary.triangles) };
        let mut rest = self.corners.as_slice();
        for (line, corners) in self.faces {
            let face;
            (face, rest) = rest.split_at(corners);
            if let Some(&index) = face.iter().find(|&&index| index as usize >= count) {
                return Err(out_of_range(i64::from(index) + 1, count).at_line(line));
            }
            polygon::triangulate(&mut mesh, face);
        }
        Ok(Model { mesh: Arc::new(mesh), summary: self.summary, ..Model::default() })
    }
}

/// Whether it is `v` or `f` with something stuck to it: a number, a comma, or the byte-order mark
/// of a file that was appended.
fn is_mangled(word: &str) -> bool {
    let letters = || word.chars().filter(char::is_ascii_alphabetic);
    letters().eq(['v']) || letters().eq(['f'])
}

/// Reads `x y z`. A weight or a colour may follow.
fn vertex(mut words: SplitWhitespace) -> Result<DVec3> {
    let mut coordinate = || {
        let Some(word) = words.next() else {
            bail!("a vertex needs 3 coordinates; is the file truncated?");
        };
        match word.parse::<f64>() {
            Ok(value) if value.is_finite() => Ok(value),
            _ if word.contains(',') => {
                bail!("coordinate `{}` has a comma; decimals take a point", excerpt(word))
            }
            _ => bail!("coordinate `{}` is not a finite number", excerpt(word)),
        }
    };
    Ok(DVec3::new(coordinate()?, coordinate()?, coordinate()?))
}

/// Reads the vertex of `v`, `v/vt` or `v/vt/vn` as an index from 0.
fn index(word: &str, vertices_so_far: usize) -> Result<u32> {
    let Ok(written) = word.split('/').next().unwrap_or(word).parse::<i64>() else {
        bail!("`{}` is not a vertex index", excerpt(word));
    };
    let index = match written {
        0 => bail!("vertex index 0 is out of range: OBJ counts from 1"),
        1.. => written - 1,
        _ => vertices_so_far as i64 + written,
    };
    u32::try_from(index).map_err(|_| out_of_range(written, vertices_so_far))
}

fn out_of_range(index: i64, count: usize) -> Error {
    Error::new(format!("vertex index {index} is out of range: there are {count} vertices"))
}
