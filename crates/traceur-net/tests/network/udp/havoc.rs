//! Plays a match in which a list of deeds says what else arrives at either end. The fuzzer uses this
//! file too.
//!
//! A deed's first byte has its kind in bits 0 to 2, whether it is aimed at the client in bit 3, and
//! the ticks that follow it in bits 4 to 6. The rest is the kind's to read.

use std::io::ErrorKind;
use std::net::SocketAddr;

use chacha20poly1305::aead::{Aead, Payload};
use chacha20poly1305::{ChaCha20Poly1305, KeyInit, XChaCha20Poly1305};
use traceur_net::udp::Key;

use super::switch::{Datagram, Match, SERVER, address, today};

pub(crate) const MOST_DEEDS: usize = 24;
/// The most ticks in which sends fail. Many more would rightly time a handshake out.
const MOST_OUTAGES: usize = 2;

const BYSTANDER: usize = 0;
const SUBJECT: usize = 1;

const PAYLOAD: u8 = 5;
const KNOCK: u8 = 0x0e;
const ANSWER: u8 = 0x0f;
/// In a knock, where the token's sealed part starts and where the proof does.
const CLAIM_AT: usize = 9;
const PROOF_AT: usize = 1057;
const NONCE_BYTES: usize = 24;

/// How many damaged messages got through the transport to the server, and to the client.
pub(crate) type Reached = [u64; 2];

/// Panics if the server stops, or stops serving a bystander or a newcomer; or if the subject is
/// stopped or stalled by anything that did not take its keys to make.
pub(crate) fn check<'a>(deeds: impl Iterator<Item = &'a [u8]>) -> Reached {
    let mut game = Match::new(Key::generate(), today());
    game.add(game.token(), today());
    game.settle(BYSTANDER).unwrap();
    let token = game.token();
    let mut havoc = Havoc { token: token.to_bytes(), game, outages: 0, used_keys: false };
    havoc.game.add(token, today());
    for (&control, rest) in deeds.filter_map(<[u8]>::split_first).take(MOST_DEEDS) {
        havoc.act(control & 7, control & 8 != 0, rest);
        for _ in 0..control >> 4 & 7 {
            havoc.game.tick();
            havoc.game.switch().broken = None;
        }
    }
    let Havoc { mut game, used_keys, .. } = havoc;
    game.switch().broken = None;
    if !used_keys {
        game.settle(SUBJECT).unwrap();
    }
    let newcomer = game.add(game.token(), today());
    game.settle(newcomer).unwrap();
    game.settle(BYSTANDER).unwrap();
    assert_eq!(game.players[BYSTANDER].client.stats().dropped, 0);
    [game.server.stats().malformed, game.players[SUBJECT].client.stats().dropped]
}

struct Havoc {
    game: Match,
    /// The subject's.
    token: Vec<u8>,
    outages: usize,
    used_keys: bool,
}

impl Havoc {
    /// Does nothing if the deed is too short, or needs a datagram that has not been sent yet.
    fn act(&mut self, kind: u8, is_down: bool, rest: &[u8]) -> Option<()> {
        let subject = self.game.players[SUBJECT].address;
        let (mut from, to) = if is_down { (SERVER, subject) } else { (subject, SERVER) };
        let (&choice, rest) = rest.split_first()?;
        let bytes = match kind {
            // Any bytes, from the other end, the bystander or a stranger.
            0 => {
                from =
                    [from, self.game.players[BYSTANDER].address, address(999)][choice as usize % 3];
                rest.to_vec()
            }
            // A real datagram again, whole or damaged.
            1 => damaged(self.sent(from, to, choice, |_| true)?, rest),
            // Too long.
            2 => {
                self.game.switch().is_strict = choice & 1 == 1;
                rest.iter().copied().cycle().take(1390 + usize::from(choice)).collect()
            }
            3 => return self.fail(to, choice),
            // Any kind of packet, with any sequence number and contents, rightly encrypted.
            4 => {
                let (sequence, plain) = rest.split_first_chunk::<8>()?;
                let digits = usize::from(choice >> 4) % 9;
                packet(&self.packet_key(is_down)?, choice & 7, &sequence[..digits], plain)
            }
            // Any message, and then a real message damaged, in place of the next packet.
            5 => self.next_packet(from, to, rest)?,
            6 => {
                let real = self.sent(from, to, choice, |first| first & 0xf == PAYLOAD)?;
                let message = open_packet(&self.packet_key(is_down)?, &real)?;
                self.next_packet(from, to, &damaged(message, rest))?
            }
            // A grant or a token that was damaged before it was sealed.
            _ if is_down => {
                let (attempt, grant) = self.answer()?;
                let secret = last_keys(&self.token)[1];
                [&[ANSWER][..], &seal(&secret, &attempt, &damaged(grant, rest))].concat()
            }
            _ => self.damaged_knock(rest)?,
        };
        self.used_keys |= kind >= 4;
        self.game.switch().inject(from, to, bytes);
        Some(())
    }

    fn fail(&mut self, end: SocketAddr, choice: u8) -> Option<()> {
        use ErrorKind::*;
        let errors = [ConnectionReset, ConnectionRefused, Interrupted, OutOfMemory, Other];
        let mut switch = self.game.switch();
        switch.queues.entry(end).or_default().push_front(Err(errors[choice as usize % 5].into()));
        if choice >= 128 && self.outages < MOST_OUTAGES {
            switch.broken = Some(end);
            drop(switch);
            self.outages += 1;
        }
        Some(())
    }

    /// One of the real datagrams with such a first byte, counted back from the last.
    fn sent(
        &self,
        from: SocketAddr,
        to: SocketAddr,
        back: u8,
        is_wanted: impl Fn(u8) -> bool,
    ) -> Option<Vec<u8>> {
        let fits = |it: &&Datagram| (it.from, it.to) == (from, to) && is_wanted(it.bytes[0]);
        let switch = self.game.switch();
        let all: Vec<_> = switch.log.iter().rev().filter(fits).collect();
        Some(all[usize::from(back).checked_rem(all.len())?].bytes.clone())
    }

    fn knock(&self) -> Option<Vec<u8>> {
        self.sent(self.game.players[SUBJECT].address, SERVER, 0, |first| first == KNOCK)
    }

    /// The subject's attempt, and what the server answered to it.
    fn answer(&self) -> Option<(Vec<u8>, Vec<u8>)> {
        let attempt = self.knock()?[PROOF_AT..][..NONCE_BYTES].to_vec();
        let switch = self.game.switch();
        let mut answers = switch.log.iter().filter(|it| it.bytes[0] == ANSWER);
        let plain =
            answers.find_map(|it| open(&last_keys(&self.token)[1], &attempt, &it.bytes[1..]));
        Some((attempt, plain?))
    }

    fn packet_key(&self, is_down: bool) -> Option<[u8; 32]> {
        let (_, grant) = self.answer().filter(|(_, plain)| plain[0] == 0)?;
        Some(last_keys(&grant)[usize::from(is_down)])
    }

    fn next_packet(&self, from: SocketAddr, to: SocketAddr, message: &[u8]) -> Option<Vec<u8>> {
        let last = self.sent(from, to, 0, |first| (3..=PAYLOAD).contains(&(first & 0xf)))?;
        let next = sequence_of(&last[1..][..usize::from(last[0] >> 4)]) + 1;
        Some(packet(&self.packet_key(from == SERVER)?, PAYLOAD, &next.to_le_bytes(), message))
    }

    fn damaged_knock(&self, edits: &[u8]) -> Option<Vec<u8>> {
        let (knock, key) = (self.knock()?, self.game.key.as_bytes().try_into().unwrap());
        let context = [b"NETCODE 1.02\0", &protocol()[..], &knock[1..CLAIM_AT]].concat();
        let claim = open(key, &context, &knock[CLAIM_AT..PROOF_AT]).expect("the layout is known");
        let sealed = seal(key, &context, &damaged(claim, edits));
        Some([&knock[..CLAIM_AT], &sealed, &knock[PROOF_AT..]].concat())
    }
}

/// Each three bytes of `edits` give a place and the bits to flip there, or none to cut it there.
fn damaged(mut bytes: Vec<u8>, edits: &[u8]) -> Vec<u8> {
    for &[low, high, bits] in edits.as_chunks().0 {
        match usize::from(u16::from_le_bytes([low, high])).checked_rem(bytes.len()) {
            Some(place) if bits == 0 => bytes.truncate(place),
            Some(place) => bytes[place] ^= bits,
            None => {}
        }
    }
    bytes
}

/// A token ends with its key toward the server and its key toward the client.
fn last_keys(token: &[u8]) -> [[u8; 32]; 2] {
    *token.as_rchunks().1.last_chunk().unwrap()
}

fn protocol() -> [u8; 8] {
    u64::from_be_bytes(*b"traceur\0").to_le_bytes()
}

fn sequence_of(digits: &[u8]) -> u64 {
    digits.iter().rev().fold(0, |sum, &digit| sum << 8 | u64::from(digit))
}

/// Netcode's nonce and context for a packet that starts so.
fn packet_terms(first: u8, digits: &[u8]) -> ([u8; 12], Vec<u8>) {
    let mut nonce = [0; 12];
    nonce[4..][..digits.len()].copy_from_slice(digits);
    (nonce, [b"NETCODE 1.a2\0", &protocol()[..], &[first]].concat())
}

fn packet(key: &[u8; 32], kind: u8, digits: &[u8], msg: &[u8]) -> Vec<u8> {
    let first = kind | (digits.len() as u8) << 4;
    let (nonce, aad) = packet_terms(first, digits);
    let text = ChaCha20Poly1305::new(key.into()).encrypt(&nonce.into(), Payload { msg, aad: &aad });
    [&[first], digits, &text.unwrap()].concat()
}

fn open_packet(key: &[u8; 32], packet: &[u8]) -> Option<Vec<u8>> {
    let (digits, msg) = packet[1..].split_at((packet[0] >> 4).into());
    let (nonce, aad) = packet_terms(packet[0], digits);
    ChaCha20Poly1305::new(key.into()).decrypt(&nonce.into(), Payload { msg, aad: &aad }).ok()
}

fn seal(key: &[u8; 32], aad: &[u8], msg: &[u8]) -> Vec<u8> {
    let nonce = [0; NONCE_BYTES];
    let text = XChaCha20Poly1305::new(key.into()).encrypt(&nonce.into(), Payload { msg, aad });
    [&nonce[..], &text.unwrap()].concat()
}

fn open(key: &[u8; 32], aad: &[u8], sealed: &[u8]) -> Option<Vec<u8>> {
    let (nonce, msg) = sealed.split_first_chunk::<NONCE_BYTES>()?;
    XChaCha20Poly1305::new(key.into()).decrypt(nonce.into(), Payload { msg, aad }).ok()
}
