//! `traceur key` and `traceur token`.

use std::fs::{self, File};
use std::io::Write;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use traceur_lab::shell::Files;
use traceur_level::text::printable;
use traceur_net::udp::Key;

use crate::console::print;

/// How long a token lasts unless told otherwise, in seconds.
pub(crate) const TOKEN_SECONDS: u64 = 300;

#[derive(Args)]
pub(crate) struct NewKey {
    /// A new file to write it to
    file: PathBuf,
}

#[derive(Args)]
pub(crate) struct NewToken {
    /// A new file to write it to
    file: PathBuf,
    /// The server's key
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    /// The address at which the client reaches the server
    #[arg(long, value_name = "IP:PORT")]
    server: SocketAddr,
    /// How long the client has to connect
    #[arg(long, value_name = "S", default_value_t = TOKEN_SECONDS)]
    seconds: u64,
}

impl NewKey {
    pub(crate) fn run(self) -> Result<bool> {
        write_secret(&self.file, Key::generate().as_bytes())?;
        let name = printable(self.file.display());
        print(format_args!("wrote a key to {name}; keep it from the players\n"))?;
        Ok(true)
    }
}

impl NewToken {
    pub(crate) fn run(self) -> Result<bool> {
        let Self { file, key, server, seconds } = self;
        write_secret(&file, &Files::default().key(&key)?.issue(server, seconds)?.to_bytes())?;
        let name = printable(file.display());
        print(format_args!("wrote a token for {server} to {name}; it lasts {seconds} s\n"))?;
        Ok(true)
    }
}

/// Never over another file, and for its owner's eyes only.
fn write_secret(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let written = options.open(path).and_then(|mut file| {
        let written = file.write_all(bytes).and_then(|()| file.sync_all());
        drop(file);
        written.inspect_err(|_| _ = fs::remove_file(path))
    });
    written.with_context(|| format!("cannot write {}", path.display()))
}
