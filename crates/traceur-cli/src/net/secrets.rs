//! `traceur key` and `traceur token`.

use std::fs::File;
use std::io::{Read, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use traceur_net::udp::{Key, Token};

use crate::console::print;

/// How long a token lasts unless told otherwise, in seconds.
pub(crate) const TOKEN_SECONDS: u64 = 300;
/// More bytes than any key or token has.
const MAX_SECRET: u64 = 4096;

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
        print(format_args!("wrote a key to {}; keep it from the players\n", self.file.display()))?;
        Ok(true)
    }
}

impl NewToken {
    pub(crate) fn run(self) -> Result<bool> {
        let Self { file, key, server, seconds } = self;
        write_secret(&file, &read_key(&key)?.issue(server, seconds)?.to_bytes())?;
        print(format_args!(
            "wrote a token for {server} to {}; it lasts {seconds} s\n",
            file.display()
        ))?;
        Ok(true)
    }
}

pub(crate) fn read_key(path: &Path) -> Result<Key> {
    Key::from_bytes(&read_secret(path)?).with_context(|| path.display().to_string())
}

pub(crate) fn read_token(path: &Path) -> Result<Token> {
    Token::from_bytes(&read_secret(path)?).with_context(|| path.display().to_string())
}

fn read_secret(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_SECRET).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// Never over another file, and for its owner's eyes only.
fn write_secret(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let written = options.open(path).and_then(|mut file| file.write_all(bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}
