//! XChaCha20-Poly1305 with random nonces, which are long enough never to meet.

use chacha20poly1305::aead::{Aead, Payload};
use chacha20poly1305::{KeyInit, XChaCha20Poly1305};
use renetcode2::generate_random_bytes;

pub(super) type Secret = [u8; 32];
pub(super) type Nonce = [u8; 24];

/// What sealing adds, in bytes: the nonce in front and the tag behind.
pub(super) const SEAL_BYTES: usize = size_of::<Nonce>() + 16;

/// It opens only with the same `context`, which is not sent.
pub(super) fn seal(secret: &Secret, context: &[u8], plain: &[u8]) -> Vec<u8> {
    let nonce: Nonce = generate_random_bytes();
    let sealed = XChaCha20Poly1305::new(secret.into())
        .encrypt(&nonce.into(), Payload { msg: plain, aad: context })
        .expect("a datagram is far shorter than the cipher's limit");
    [&nonce[..], &sealed].concat()
}

pub(super) fn open(secret: &Secret, context: &[u8], sealed: &[u8]) -> Option<Vec<u8>> {
    let (nonce, msg): (&Nonce, _) = sealed.split_first_chunk()?;
    XChaCha20Poly1305::new(secret.into()).decrypt(nonce.into(), Payload { msg, aad: context }).ok()
}
