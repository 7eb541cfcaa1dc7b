//! The game's own messages, from the server to the players.

use serde::{Deserialize, Serialize};
use traceur_net::{Client, Delivery, Server};

use crate::Result;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    /// How many raiders have fallen, and how many blows the players have taken.
    Score { fallen: u32, blows: u32 },
    /// A shot's line, to be drawn.
    Shot { from: [f64; 3], to: [f64; 3] },
}

impl News {
    pub fn tell(self, server: &mut Server) -> Result {
        let delivery = match self {
            Self::Score { .. } => Delivery::Reliable,
            // A late one would be worse than none.
            Self::Shot { .. } => Delivery::Unreliable,
        };
        server.broadcast(delivery, &postcard::to_stdvec(&self)?)?;
        Ok(())
    }

    /// What came with the client's last update.
    pub fn heard(client: &Client) -> impl Iterator<Item = Self> {
        client.messages().iter().filter_map(|bytes| postcard::from_bytes(bytes).ok())
    }
}
