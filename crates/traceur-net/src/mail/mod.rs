//! Messages that are no part of a tick, over the channels of renet2: the game's own, and what bodies are made of.

mod packet;

use std::time::Duration;

use renet2::{ChannelConfig, ConnectionConfig, RenetClient, SendType};

use self::packet::Halves;
pub(crate) use self::packet::Packet;
use crate::Error;

/// The most bytes in an unreliable message. A reliable one is cut into parts of this size, since renet2 trusts the
/// numbers on its own slices.
const PART: usize = 1000;
/// The most bytes in a game's reliable message, and in the description of a body.
const MAX_RELIABLE: usize = 1 << 16;
pub(crate) const MAX_BODY: usize = 1 << 18;
/// The most bytes of a game's reliable messages that may be on their way.
const WINDOW: usize = 1 << 18;
/// What a channel holds, in bytes. It is more than the window, since the receiver keeps all that overtakes a lost part.
const MEMORY: usize = 1 << 20;
/// The most bytes sent in a tick or a frame.
const BURST: u64 = 10_000;
/// The most of those in unreliable messages. They go first, since they cannot wait, and this leaves the others room.
const UNRELIABLE_BURST: usize = 8000;
/// A part is sent again if it has not been confirmed within this time: a round trip on a poor link.
const RESEND: Duration = Duration::from_millis(200);

/// The channels are kept up for so many seconds after their last message, to confirm it.
const AWAKE: f64 = 1.0;

const RELIABLE: u8 = 0;
const UNRELIABLE: u8 = 1;

/// The first byte of each reliable part: more follow, or it ends a message of one of two sorts.
const MORE: u8 = 0;
const GAME: u8 = 1;
const BODY: u8 = 2;

/// How a game's message travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Delivery {
    /// It comes once, after all the reliable ones before it. It has up to 65,536 bytes.
    Reliable,
    /// It may be lost, repeated or overtaken. It has up to 1,000 bytes, and all those of one tick up to 8,000.
    Unreliable,
}

impl Delivery {
    pub(crate) fn check(self, message: &[u8]) -> Result<(), Error> {
        let (length, most) =
            (message.len(), if self == Self::Reliable { MAX_RELIABLE } else { PART });
        if length <= most { Ok(()) } else { Err(Error::MessageTooLong { length, most }) }
    }
}

pub(crate) enum Letter {
    Game(Vec<u8>),
    Body(Vec<u8>),
}

/// One end of a connection's channels.
#[derive(Debug)]
pub(crate) struct Mail {
    channels: RenetClient,
    halves: Halves,
    /// The parts so far of a reliable message.
    begun: Vec<u8>,
    /// For how many more seconds the channels are kept up. A server spends nothing on those that are idle.
    awake: f64,
    /// The seconds for which they have not been.
    slept: f64,
}

impl Default for Mail {
    fn default() -> Self {
        let channel = |channel_id, send_type| ChannelConfig {
            channel_id,
            max_memory_usage_bytes: MEMORY,
            send_type,
        };
        let mut config = ConnectionConfig::from_shared_channels(vec![
            channel(UNRELIABLE, SendType::Unreliable { ordered_reliable_substrate: false }),
            channel(RELIABLE, SendType::ReliableOrdered { resend_time: RESEND }),
        ]);
        config.available_bytes_per_tick = BURST;
        let mut channels = RenetClient::new(config, false);
        channels.set_connected();
        Self { channels, halves: Halves::default(), begun: Vec::new(), awake: 0.0, slept: 0.0 }
    }
}

impl Mail {
    fn on_the_way(&self) -> usize {
        MEMORY - self.channels.channel_available_memory(RELIABLE)
    }

    /// Whether a game's message can be posted now.
    pub(crate) fn check(&self, delivery: Delivery, message: &[u8]) -> Result<(), Error> {
        delivery.check(message)?;
        let (taken, most) = match delivery {
            Delivery::Reliable => (self.on_the_way(), WINDOW),
            Delivery::Unreliable => {
                (MEMORY - self.channels.channel_available_memory(UNRELIABLE), UNRELIABLE_BURST)
            }
        };
        if taken + message.len() > most { Err(Error::Backlog) } else { Ok(()) }
    }

    pub(crate) fn post(&mut self, delivery: Delivery, message: &[u8]) -> Result<(), Error> {
        self.check(delivery, message)?;
        self.awake = AWAKE;
        match delivery {
            Delivery::Reliable => self.post_parts(GAME, message),
            Delivery::Unreliable => self.channels.send_message(UNRELIABLE, message.to_vec()),
        }
        Ok(())
    }

    /// Bodies leave half of the window to the game.
    pub(crate) fn has_room_for_a_body(&self) -> bool {
        self.on_the_way() < WINDOW / 2
    }

    pub(crate) fn post_body(&mut self, message: &[u8]) {
        self.awake = AWAKE;
        self.post_parts(BODY, message);
    }

    fn post_parts(&mut self, sort: u8, mut message: &[u8]) {
        while message.len() > PART {
            let part;
            (part, message) = message.split_at(PART);
            self.channels.send_message(RELIABLE, [&[MORE], part].concat());
        }
        self.channels.send_message(RELIABLE, [&[sort], message].concat());
    }

    /// Takes a packet, unless it is damaged.
    pub(crate) fn receive(&mut self, packet: &Packet<'_>) -> Option<()> {
        if let Some(whole) = self.halves.join(packet)? {
            if packet::has_messages(&whole) {
                self.awake = AWAKE;
            }
            self.channels.process_packet(&whole);
        }
        Some(())
    }

    /// The next message that has come.
    pub(crate) fn next(&mut self) -> Option<Letter> {
        if self.awake <= 0.0 {
            return None;
        }
        while let Some(part) = self.channels.receive_message(RELIABLE) {
            let (&sort, bytes) = part.split_first()?;
            self.begun.extend_from_slice(bytes);
            match sort {
                MORE if self.begun.len() < MAX_BODY => {}
                GAME if self.begun.len() <= MAX_RELIABLE => {
                    return Some(Letter::Game(std::mem::take(&mut self.begun)));
                }
                BODY => return Some(Letter::Body(std::mem::take(&mut self.begun))),
                _ => self.channels.disconnect(),
            }
        }
        self.channels.receive_message(UNRELIABLE).map(|message| Letter::Game(message.into()))
    }

    pub(crate) fn pass(&mut self, seconds: f64) {
        self.slept += seconds;
        if self.awake > 0.0 {
            self.channels.update(Duration::from_secs_f64(std::mem::take(&mut self.slept)));
            // No frame is so long that it sends the channels to sleep before they have sent.
            self.awake =
                if self.on_the_way() > 0 { AWAKE } else { self.awake - seconds.min(0.25 * AWAKE) };
        }
    }

    /// What is to be sent now.
    pub(crate) fn packets(&mut self) -> impl Iterator<Item = Packet<'_>> {
        let packets = if self.awake > 0.0 { self.channels.get_packets_to_send() } else { &[] };
        packets.iter().flat_map(|whole| Packet::split(whole))
    }

    /// Whether the other end has broken the channels' rules, so that reliable messages no longer come.
    pub(crate) fn is_broken(&self) -> bool {
        self.channels.is_disconnected()
    }
}
