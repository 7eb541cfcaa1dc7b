//! Printing that outlives a closed pipe and lets no control code through, and the names of pictures.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use traceur_level::text::printable;

use super::output::unless_closed;

/// Writes to standard output. If the reader has gone, the program still finishes its work.
///
/// Only line ends are let through, so a name that may hold one must be [`printable`] already.
pub fn print(text: impl Display) -> io::Result<()> {
    let lines: Vec<String> = text.to_string().split('\n').map(printable).collect();
    let mut out = io::stdout().lock();
    unless_closed(out.write_all(lines.join("\n").as_bytes()).and_then(|()| out.flush()), ())
}

/// Writes one line to standard error. There is nowhere to report a failure of that.
pub fn remark(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// A parser of an argument that names a picture in one format, such as `png`.
pub fn picture_name(format: &'static str) -> impl Fn(&str) -> Result<PathBuf, String> + Clone {
    move |name| {
        let path = PathBuf::from(name);
        let fits = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(format));
        let kind = format.to_uppercase();
        fits.then_some(path)
            .ok_or(format!("it is drawn as {kind}, so the name must end in .{format}"))
    }
}
