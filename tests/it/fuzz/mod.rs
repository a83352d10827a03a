//! Seeded fuzzing of what the server decodes, and its limits under a memory cap.
//!
//! `FUZZ_SEED` and `FUZZ_CASES` make a longer or another run.

mod body;
mod config;
mod key;
mod limits;
mod mutation;

use rand::{SeedableRng, rngs::SmallRng};

use crate::campaign::setting;

fn cases(by_default: u64) -> (u64, SmallRng) {
    (setting("FUZZ_CASES", by_default), SmallRng::seed_from_u64(setting("FUZZ_SEED", 1)))
}
