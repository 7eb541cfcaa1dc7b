//! The way to a server.

use std::net::SocketAddr;

use anyhow::{Context, Result};
use traceur_lab::Error;
use traceur_lab::shell::{Files, remark};
use traceur_net::udp::{Token, UdpClient, check_keyless};

use crate::arguments::Arguments;

/// It is opened on first use, since a server drops a client that stalls while its window starts.
pub(crate) enum Link {
    Loopback(SocketAddr),
    Invited(Box<Token>),
    Open(Box<UdpClient>),
    /// With the reason.
    Lost(String),
}

impl Link {
    pub(crate) fn asked_for(arguments: &Arguments, files: &mut Files) -> Result<Option<Self>> {
        if let Some(path) = &arguments.token {
            return Ok(Some(Self::Invited(Box::new(files.token(path)?))));
        }
        let Some(server) = arguments.connect else { return Ok(None) };
        check_keyless(server).context("--connect is for loopback; elsewhere, use --token")?;
        Ok(Some(Self::Loopback(server)))
    }

    pub(crate) fn is_waiting(&self) -> bool {
        matches!(self, Self::Loopback(_) | Self::Invited(_))
    }

    /// Does something with the socket, unless it is lost. An error loses it.
    pub(crate) fn with(&mut self, deed: impl FnOnce(&mut UdpClient) -> Result<(), Error>) {
        let opened = match std::mem::replace(self, Self::Lost(String::new())) {
            Self::Loopback(server) => UdpClient::connect_loopback(server).map(Box::new),
            Self::Invited(token) => UdpClient::connect(*token).map(Box::new),
            Self::Open(socket) => Ok(socket),
            lost @ Self::Lost(_) => return *self = lost,
        };
        let used =
            opened.map_err(Error::Net).and_then(|mut socket| deed(&mut socket).map(|()| socket));
        *self = used.map(Self::Open).unwrap_or_else(|cause| {
            remark(format_args!("error: {cause}"));
            Self::Lost(cause.to_string())
        });
    }
}
