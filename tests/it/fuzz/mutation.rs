//! Damages valid input at random, with an eye for the bytes that decoders care about.

use rand::{RngExt, rngs::SmallRng, seq::IndexedRandom};

pub fn mutate(original: &[u8], tokens: &[&[u8]], random: &mut SmallRng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..[0, 1, 1, 1, 1, 2, 2, 3, 8][random.random_range(0..9)] {
        let start = random.random_range(0..=bytes.len());
        let end = random.random_range(start..=bytes.len().min(start + 12));
        let token = tokens.choose(random).unwrap();
        let (place, new) = match random.random_range(0..16) {
            0..6 => (start..start, token.to_vec()),
            6..9 => (start..end, token.to_vec()),
            9 => (start..start, token.repeat(random.random_range(2..300))),
            10 => (start..start, bytes[start..end].repeat(random.random_range(1..300))),
            11 | 12 => (start..end, Vec::new()),
            13 | 14 => (start..bytes.len().min(start + 1), vec![random.random()]),
            _ => (start..bytes.len(), Vec::new()),
        };
        bytes.splice(place, new);
    }
    bytes
}
